"""The lab, as a student who has done it would have it."""

import json
import re
from typing import Any

from tests.harness.server import ROOT

LAB = ROOT / "examples" / "lab.ipynb"
SOLUTION = ROOT / "tests" / "fixtures" / "lab_solution.py"


def solved_lab() -> dict[str, Any]:
    _, *parts = re.split(r"^# %% (\S+)\n", SOLUTION.read_text(encoding="utf-8"), flags=re.MULTILINE)
    answers = dict(zip(parts[::2], parts[1::2], strict=True))
    lab: dict[str, Any] = json.loads(LAB.read_text(encoding="utf-8"))
    for cell in lab["cells"]:
        cell["source"] = answers.get(cell["id"], "".join(cell["source"]))
    return lab
