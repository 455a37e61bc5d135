"""Weka's ARFF files: a list of attributes, then comma-separated rows."""

import re

from core import UserError
from core.language import tr

_START = re.compile(r"(?:\s|%[^\n]*\n)*+@(?:relation|attribute)\s", re.IGNORECASE)
_DATA = re.compile(r"\n[ \t]*@data\b.*", re.IGNORECASE)
_NAME = re.compile(r"""^[ \t]*@attribute[ \t]+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def as_csv(text: str) -> tuple[str, str, int]:
    """The rows under a header in place of @data, their quote character, and that line's number."""
    data = _DATA.search(text)
    if not data:
        raise UserError(tr("The ARFF file has no @data line. Add one above the rows."))
    attributes, rows = text[: data.start()], text[data.end() :]
    if "\n{" in rows:
        raise UserError(tr("The ARFF file is sparse. Save it from Weka as CSV."))
    quote = '"' if re.search(r'[\n,] *"', rows) else "'"
    names = ("".join(spellings).replace(quote, 2 * quote) for spellings in _NAME.findall(attributes))
    header = ",".join(quote + name + quote for name in names)
    return header + rows.replace(f"\\{quote}", 2 * quote), quote, attributes.count("\n") + 2
