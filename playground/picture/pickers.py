"""A list on each axis, to put another column of the imported table there."""

from core.language import tr
from playground.edits import UseColumns
from playground.picture.blocks import Block, Option, Select
from playground.scene import Scene
from playground.scene.locks import locks_data_set
from playground.scene.table import Table


def pickers(scene: Scene, table: Table | None) -> list[Block]:
    if not (table and (now := table.in_use(scene))) or locks_data_set(scene):
        return []
    missing = dict(zip(table.names, table.missing, strict=True))

    def option(axis: int, name: str) -> Option:
        """Choosing the other axis's column swaps the two."""
        chosen = [now[axis] if each == name else each for each in now] if axis < len(now) else [*now]
        chosen[axis : axis + 1] = [name]
        text = tr("{name} ({count:,} missing)", name=name, count=missing[name]) if missing[name] else name
        return Option(text, UseColumns(columns=tuple(chosen)), now[axis : axis + 1] == (name,))

    across = [option(0, name) for name in table.names]
    up = [option(1, name) for name in table.names if now != (name,)]
    if scene.kind.has_classes and len(scene.classes) == 2:
        alone = tr("{name} (one input only)", name=table.label_name)
        up.append(Option(alone, UseColumns(columns=now[:1]), len(now) == 1))
    return [Select(tr("Column across"), across, caption=""), Select(tr("Column up"), up, caption="")]
