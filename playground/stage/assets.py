"""The stage's files. plotly.js comes from the plotly package, so that no network or build step is needed."""

from functools import cache
from importlib.resources import files

WEB = files("playground.stage") / "web"
PLOTLY = "plotly.min.js"
# Chrome then compiles it as it downloads, off the page's thread. To other browsers this is a comment.
EAGER = "//# allFunctionsCalledOnLoad\n"


@cache
def text(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


@cache
def scripts() -> dict[str, str]:
    ours = {file.name: text(file.name) for file in WEB.iterdir() if file.name.endswith(".js")}
    plotly = (files("plotly") / "package_data" / PLOTLY).read_text(encoding="utf-8")
    return ours | {PLOTLY: EAGER + plotly}
