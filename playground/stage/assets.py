"""The stage's files. plotly.js comes from the plotly package, so that no network or build step is needed."""

from functools import cache
from importlib.resources import files

WEB = files("playground.stage") / "web"
PLOTLY = "plotly.min.js"


@cache
def text(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


@cache
def scripts() -> dict[str, str]:
    ours = {file.name: text(file.name) for file in WEB.iterdir() if file.name.endswith(".js")}
    return ours | {PLOTLY: (files("plotly") / "package_data" / PLOTLY).read_text(encoding="utf-8")}
