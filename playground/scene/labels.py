"""When two labels name the same class. Files and scenes agree on this, so that a CSV reads back the same."""

# East Asian keyboards type ＡＢＣ for ABC.
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def spelling_key(label: str) -> str:
    """What is left of a label once spaces, letter width and a final full stop are ignored.

    Labels with one such key are always one class.
    """
    return "".join(label.translate(_NARROW).split()).removesuffix(".")


def label_key(label: str) -> str:
    """The same with case ignored too. Such labels may be one class (Yes, yes) or several (AA, Aa)."""
    return spelling_key(label).casefold()
