"""The stage as one HTML page with every script inside it, for where there is no server to fetch them from."""

import base64
import json
import re

from playground.stage import assets

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Logistic regression playground</title>
<style>body {{ margin: 0 }} {css}</style>
{markup}
<script type="application/json" id="given">{given}</script>
<script type="importmap">{imports}</script>
<script type="module">import "plotly.min.js"; import "main.js";</script>
</html>
"""
FOLDERS = re.compile(r'(?<=from ")\.[./\w]*/(?=\w+\.js")')


def page(own_scripts: dict[str, str], given: bytes, css: str) -> str:
    """The script "main.js" runs the page, and finds the JSON of `given` in the element with that id."""
    scripts = assets.scripts() | own_scripts
    return PAGE.format(
        css=css,
        markup=assets.text("stage.html"),
        # With no "<" in it, users' text cannot end the script element.
        given=given.decode().replace("<", "\\u003c"),
        imports=json.dumps({"imports": {name: _data_url(source) for name, source in scripts.items()}}),
    )


def _data_url(source: str) -> str:
    # A data URL has no folder, so the modules import each other by bare name through the import map.
    return "data:text/javascript;base64," + base64.b64encode(FOLDERS.sub("", source).encode()).decode()
