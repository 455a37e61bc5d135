"""Time and memory from a file's bytes to points, beside pandas reading the same clean file."""

import io
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.report import Row, print_table, seconds
from playground.files.columns import extract, suggest
from playground.files.kept_table import keep
from playground.files.tables import open_table
from playground.picture.views.columns import ranking
from playground.scene.starters import tabulated
from playground.training.fitting import unwatched

SIZES = (5_000, 50_000)
# Ten times the rows, with room for noise.
GROWTH_GOAL = 15
# At the larger size, at least a tenth of pandas' speed.
SPEED_GOAL = 0.1


def measure() -> Iterator[Row]:
    files = [_clean_csv(rows) for rows in SIZES]
    for quantity, gauge, unit in (("time", seconds, "s"), ("peak traced memory", _megabytes, "MB")):
        ours = [gauge(partial(_points, data)) for data in files]
        for rows, data, amount in zip(SIZES, files, ours, strict=True):
            peer = gauge(partial(_pandas, data))
            goal = SPEED_GOAL if (quantity, rows) == ("time", SIZES[-1]) else None
            yield Row(
                f"CSV to points, {rows:,} rows: {quantity}", amount, peer, goal, "pandas.read_csv", unit
            )
        yield Row(f"Ten times the rows: {quantity}", ours[1] / ours[0], goal=GROWTH_GOAL, unit="times")
    yield _ranking(rows=600, columns=30)


def _ranking(rows: int, columns: int) -> Row:
    x = np.random.default_rng().normal(size=(rows, columns))
    frame = pd.DataFrame(x).add_prefix("c").assign(label=np.where(x[:, :4].sum(axis=1) > 0, "yes", "no"))
    choice = suggest(frame)
    found = extract(frame, choice)
    scene = tabulated(found.x, found.label, found.test, found.axis_names, found.classes, choice.kind)
    table, _ = keep(frame, choice, found)
    assert table
    return Row(
        f"Ranking every pair of {columns} columns, {rows} rows",
        seconds(partial(ranking, scene, table, unwatched), 1),
    )


def _clean_csv(rows: int) -> bytes:
    x = np.random.default_rng(0).normal(size=(rows, 2))
    frame = pd.DataFrame({"x": x[:, 0], "y": x[:, 1], "label": np.where(x.sum(axis=1) > 0, "yes", "no")})
    return str(frame.to_csv(index=False)).encode()


def _points(data: bytes) -> object:
    frame = open_table(data, "points.csv").frame
    return extract(frame, suggest(frame))


def _pandas(data: bytes) -> object:
    return pd.read_csv(io.BytesIO(data))


def _megabytes(work: Callable[[], object]) -> float:
    """Python's and NumPy's allocations only, which flatters pandas: its C parser is not traced."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


if __name__ == "__main__":
    print_table(measure())
