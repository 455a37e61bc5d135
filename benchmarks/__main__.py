"""`make bench`, or `make bench ARGS="page fitting"` for some of it."""

import argparse
import os
import platform

from threadpoolctl import threadpool_limits

from benchmarks import classroom, exports, first_visit, fitting, live, marking, notebook, page, reading
from benchmarks.report import print_table

PARTS = {
    "page": ("Through the page", page.measure),
    "first-visit": ("A first visit", first_visit.measure),
    "notebook": ("In JupyterLab", notebook.measure),
    "fitting": ("Through Python", fitting.measure),
    "classroom": ("A class on one machine", classroom.measure),
    "live": ("Live questions", live.measure),
    "marking": ("Marking", marking.measure),
    "reading": ("Reading files", reading.measure),
    "exports": ("Exports", exports.measure),
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all of them by default")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
# As in the server. The peers get the same.
with threadpool_limits(1):
    for name in chosen:
        title, measure = PARTS[name]
        print(f"\n## {title}\n")
        print_table(measure())
