"""Print the blocks as TypeScript, so that the stage's scripts are checked against what Python sends."""

import dataclasses
import typing
from collections.abc import Sequence
from typing import Any, Literal

from numpy.typing import NDArray

from playground.edits import Edit
from playground.picture import blocks

PLAIN: dict[Any, str] = {
    str: "string",
    bool: "boolean",
    int: "number",
    float: "number",
    type(None): "null",
    Any: "any",
    Edit: "Edit",
}


def typescript(hint: Any) -> str:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is Literal:
        return "string"
    if origin is NDArray:
        return "number[]"
    if origin is Sequence:
        return f"({typescript(parts[0])})[]"
    if origin is tuple:
        return f"[{', '.join(map(typescript, parts))}]"
    if origin is dict:
        return f"Record<string, {typescript(parts[1])}>"
    if origin is typing.Union:
        return " | ".join(map(typescript, parts))
    return (
        f"{hint.__name__}Spec" if dataclasses.is_dataclass(hint) and isinstance(hint, type) else PLAIN[hint]
    )


if __name__ == "__main__":
    for name, value in vars(blocks).items():
        if dataclasses.is_dataclass(value) and value is not blocks.Block:
            fields = (f"{field}: {typescript(hint)}" for field, hint in typing.get_type_hints(value).items())
            print(f"type {name}Spec = {{ {'; '.join(fields)} }};")
