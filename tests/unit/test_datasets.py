import numpy as np
import pytest

from core.datasets import DATASETS


@pytest.mark.parametrize("name", DATASETS)
def test_even_very_noisy_points_stay_inside_the_ranges(name):
    dataset = DATASETS[name]
    x, y = dataset.sample(2000, noise=2.0, seed=1)
    points = np.column_stack([x, y]) if x.ndim == 1 else x
    low, high = np.transpose(dataset.ranges)
    assert ((points > low) & (points < high)).all()


@pytest.mark.parametrize("name", DATASETS)
def test_the_seed_decides_the_points(name):
    first, again, other = (DATASETS[name].sample(40, 0.1, seed)[0] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_classes_are_equally_common():
    _, y = DATASETS["weather"].sample(80, 0.2, seed=0)
    assert np.bincount(y).tolist() == [20, 20, 20, 20]


def test_clean_xor_is_labelled_by_the_sign_of_the_product():
    x, y = DATASETS["xor"].sample(200, noise=0, seed=0)
    assert np.array_equal(y == 1, x[:, 0] * x[:, 1] < 0)
