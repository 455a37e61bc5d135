"""Errors that are the caller's to mend. Any other exception is a bug."""


class UserError(ValueError):
    """Its message names the cause, and is fit to show to a student."""


class TooFewPoints(UserError):
    """The data is well formed, but there is not enough of it."""
