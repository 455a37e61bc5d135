"""When two labels name the same class. Files and scenes agree on this, so that a CSV reads back the same."""

# East Asian keyboards type ＡＢＣ for ABC.
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def label_key(label: str) -> str:
    """What is left of a label once case, spaces, letter width and a final full stop are ignored."""
    return "".join(label.translate(_NARROW).casefold().split()).removesuffix(".")
