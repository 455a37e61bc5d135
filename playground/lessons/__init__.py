"""The lessons. Each folder named like `l1_why_not_a_line` holds one, and is found by its name."""

import pkgutil
import re
from importlib import import_module

from playground.lessons.lesson import Lesson

_FOUND = [
    match
    for module in pkgutil.iter_modules(__path__)
    if (match := re.fullmatch(r"l(\d+)_(\w+)", module.name))
]

# Keyed by the page's address, in teaching order.
LESSONS: dict[str, Lesson] = {
    match[2].replace("_", "-"): import_module(f"{__name__}.{match[0]}.script").LESSON
    for match in sorted(_FOUND, key=lambda match: int(match[1]))
}
