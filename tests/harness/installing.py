"""New environments, outside the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path

UV = (sys.executable, "-m", "uv")


def run(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def new_environment(folder: Path) -> Path:
    """Returns its folder of programs."""
    venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    return folder / ("Scripts" if os.name == "nt" else "bin")


def install(folder: Path, *what: str | Path) -> Path:
    programs = new_environment(folder)
    run(*UV, "pip", "install", "--quiet", "--python", folder, *what)
    return programs
