"""Text with `$…$` in it, as pieces of text and trees of MathML. Neither is ever read as markup."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# As in Pandoc, so that "$5 and $10" stays as it is.
FORMULA = re.compile(r"\$(?=\S)([^$]*[^$\s])\$(?!\d)")
# A few nested definitions can expand to billions of symbols.
DEFINITION = re.compile(r"\\(def|(re)?new|provide|Declare)")
DEEPEST = 25
# Those that only set the type. Links, colours and sizes are left out.
ATTRIBUTES = ("accent", "fence", "form", "linethickness", "mathvariant", "stretchy")


def pieces(text: str) -> list[Any]:
    r"""Each is a string, or [tag, attributes, pieces].

    >>> pieces(r"$5 or $10 for $\lambda$")
    ['$5 or $10 for ', ['math', {}, [['mrow', {}, [['mi', {}, ['λ']]]]]]]
    """
    return [
        _formula(piece) if index % 2 else piece for index, piece in enumerate(FORMULA.split(text)) if piece
    ]


def _formula(latex: str) -> Any:
    try:
        return f"${latex}$" if DEFINITION.search(latex) else _tree(convert_to_element(latex), DEEPEST)
    except Exception:  # The converter's errors share no class. The teacher sees what they typed.
        return f"${latex}$"


def _tree(element: Element, room: int) -> list[Any]:
    if not room:
        raise RecursionError
    kept = {name: value for name, value in element.attrib.items() if name in ATTRIBUTES}
    text = [html.unescape(element.text)] if element.text else []
    return [element.tag, kept, [*text, *(_tree(child, room - 1) for child in element)]]
