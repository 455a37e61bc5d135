"""`make audit`: how often the verdict is right, on new seeds of shapes that it was not tuned on."""

import argparse
import secrets
from collections import Counter
from collections.abc import Sequence
from itertools import product
from multiprocessing import Pool

import numpy as np
from threadpoolctl import threadpool_limits

from audit.shapes import SETS
from audit.trial import MISFITS, Outcome, outcomes
from audit.truth import STIFF_AND_LUCKY

COUNTS = np.geomspace(10, 400, 10).round().astype(int).tolist()
KINDS = {False: "Classes", True: "Curves"}
BANDS = ((10, 400), (10, 23), (34, 78), (117, 400))


def share(hits: Sequence[bool]) -> str:
    return f"{np.mean(hits):.1%} of {len(hits):,}" if hits else "–"


def row(title: str, found: Sequence[Outcome]) -> str:
    named = [
        share([each.verdict == name for each in found if each.truth == name])
        for name in ("underfit", "good", "overfit")
    ]
    opposite = share([{each.truth, each.verdict} == {*MISFITS} for each in found if each.truth in MISFITS])
    cured = share([each.cured for each in found if each.cured is not None])
    return f"| {' | '.join([title, *named, opposite, cured])} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m audit")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="new each time by default")
    parser.add_argument("--repeats", type=int, default=10, help="samples of each shape at each size")
    parser.add_argument("--shapes", choices=SETS, default="unseen", help="which set of shapes to draw")
    options = parser.parse_args()
    samples = list(product(SETS[options.shapes], COUNTS, range(options.repeats)))
    seeds = np.random.RandomState(options.seed).randint(2**31, size=len(samples)).tolist()
    with Pool(initializer=threadpool_limits, initargs=[1]) as pool:
        jobs = [(name, count, seed) for (name, count, _), seed in zip(samples, seeds, strict=True)]
        found = [each for sample in pool.starmap(outcomes, jobs, chunksize=4) for each in sample]

    print(f"Seed {options.seed}: {len(found):,} fits to {len(samples):,} samples.\n")
    print("| Named rightly | Underfit | Good | Overfit | Opposite name | First cure ends on Good |")
    print("|---|---|---|---|---|---|")
    for regression, (low, high) in product((False, True), BANDS):
        chosen = [each for each in found if each.regression == regression and low <= each.points <= high]
        print(row(f"{KINDS[regression]}, {low}–{high} points", chosen))
    for regression in (False, True):
        lucky = Counter(
            str(each.verdict)
            for each in found
            if (each.regression, each.truth) == (regression, STIFF_AND_LUCKY)
        )
        names = ", ".join(f"{count:,} called {name}" for name, count in lucky.most_common())
        print(f"\n{KINDS[regression]} left out as stiff and lucky: {names}.")


if __name__ == "__main__":
    main()
