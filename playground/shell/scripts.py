"""Every script that the page loads, under its path in the package, so that imports need no build step."""

import zlib
from functools import cache
from importlib.resources import files

from playground.stage import assets


@cache
def by_path() -> dict[str, str]:
    own = {
        file.name: file.read_text(encoding="utf-8") for file in (files("playground.shell") / "web").iterdir()
    }
    folders = {"shell/web": own, "stage/web": assets.scripts()}
    return {
        f"{folder}/{name}": text
        for folder, found in folders.items()
        for name, text in found.items()
        if name.endswith(".js")
    }


@cache
def digest() -> str:
    return f"{zlib.crc32(''.join(text for _, text in sorted(by_path().items())).encode()):08x}"
