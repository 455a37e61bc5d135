import numpy as np
import pytest
from sklearn.datasets import load_iris

from playground.files.columns import extract
from playground.files.samples import SAMPLES


@pytest.mark.parametrize(
    ("key", "counts"),
    [
        ("iris", {"setosa": 50, "versicolor": 50, "virginica": 50}),
        ("penguins", {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}),
    ],
)
def test_samples_have_their_known_classes(key, counts):
    points = extract(SAMPLES[key].load(), SAMPLES[key].choice)
    assert dict(zip(points.classes, np.bincount(points.label), strict=True)) == counts


def test_iris_matches_the_copy_that_scikit_learn_took_from_fishers_paper():
    assert np.array_equal(SAMPLES["iris"].load().iloc[:, :4], load_iris().data)
