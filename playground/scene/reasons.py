"""Why a value was refused, in the playground's own words."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core import UserError
from playground.scene import limits

# Any other field goes by its name in the file.
FIELDS = {
    "x1": "a point's place",
    "x2": "a point's place",
    "spots": "a point's place",
    "label": "a point's class",
    "classes": "a class's name",
    "name": "a name",
    "low": "the start of an axis",
    "high": "the end of an axis",
    "degree": "the degree",
    "lam": "λ",
    "alpha": "α",
    "max_iter": "the iteration limit",
    "question": "the question",
    "student": "your name",
}
ENTRIES = dict.fromkeys(("x1", "x2", "label", "role", "spots", "erase"), "points") | {
    "classes": "classes",
    "axes": "axes",
    "parts": "parts",
    "panels": "panels",
    "sketch": "lines in a sketch",
    "edits": "edits at once",
}
# By pydantic's name for the error or, failing that, the first word of its name.
FAULTS = {
    "missing": "is missing",
    "extra_forbidden": "is not part of a scene",
    "string_too_short": "cannot be empty",
    "string_too_long": "can have at most {max_length:,} characters",
    "greater_than": "must be above {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be below {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "finite_number": "must be a finite number",
    "float": "must be a number",
    "int": "must be a whole number",
    "bool": "must be true or false",
    "string": "must be text",
    "tuple": "must be a list",
}


def reason(error: UserError | ValidationError) -> str:
    """One sentence, which does not echo the value."""
    if not isinstance(error, ValidationError):
        return str(error)
    cause = _cause(error.errors(include_url=False, include_input=False)[0])
    return f"{cause[0].upper() if cause[0].isascii() else cause[0]}{cause[1:]}."


def _cause(error: ErrorDetails) -> str:
    kind = error["type"]
    context = {name: _plain(value) for name, value in error.get("ctx", {}).items()}
    if kind == "value_error":
        return str(context["error"])
    field = next((part for part in reversed(error["loc"]) if isinstance(part, str) and part != "[key]"), "")
    quoted = f"“{field[: limits.MAX_NAME]}”" if field else "it"
    if kind in ("too_long", "too_short"):
        bound = "can be at most {max_length:,}" if kind == "too_long" else "must be at least {min_length}"
        return f"there {bound.format(**context)} {ENTRIES.get(field, f'entries in {quoted}')}"
    fault = FAULTS.get(kind) or FAULTS.get(kind.partition("_")[0], "is not in the form that a scene has")
    # These are about the field as a whole, and not about one value in it.
    whole = kind in ("missing", "extra_forbidden", "tuple_type")
    return f"{quoted if whole else FIELDS.get(field, quoted)} {fault.format(**context)}"


def _plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
