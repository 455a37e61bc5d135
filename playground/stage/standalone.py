"""The stage as one HTML page with every script inside it, for where there is no server to fetch them from."""

import base64
import gzip
import html
import json
import re
from functools import cache

from core.language import current, tr
from playground.stage import assets

PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>body {{ margin: 0 }} {css}</style>
<p id="unopened">{unopened}</p>
<template id="stage">{markup}</template>
<script type="application/gzip" id="plotly">{plotly}</script>
<script type="application/gzip" id="given">{given}</script>
<script type="importmap">{imports}</script>
<script type="module">import "main.js";</script>
</html>
"""
IMPORT = re.compile(r'(?<=from ")\.[./\w]*/(\w+\.js)(?=")')


def page(own_scripts: dict[str, str], given: bytes, css: str) -> str:
    """The script "main.js" runs the page. unpacking.js hands it `given`, and the stage's root."""
    scripts, needed = assets.scripts() | own_scripts, ["main.js"]
    for name in needed:
        needed += [each for each in IMPORT.findall(scripts[name]) if each not in needed]
    return PAGE.format(
        language=current(),
        title=html.escape(tr("Logistic regression playground")),
        unopened=html.escape(tr("Opening… If nothing appears, save this file and open it in a browser.")),
        css=css,
        markup=assets.text("stage.html"),
        plotly=_plotly(),
        given=_packed(given),
        imports=json.dumps({"imports": {name: _data_url(scripts[name]) for name in needed}}),
    )


@cache
def _plotly() -> str:
    return _packed(assets.scripts()[assets.PLOTLY].encode())


def _packed(data: bytes) -> str:
    # As base64, users' text cannot end the element that holds it.
    return base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def _data_url(source: str) -> str:
    # A data URL has no folder, so the modules import each other by bare name through the import map.
    return "data:text/javascript;base64," + base64.b64encode(IMPORT.sub(r"\1", source).encode()).decode()
