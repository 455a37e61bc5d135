"""What the stage shows of a student's own cost function."""

import numpy as np
import pytest

import core
from playground import Playground
from tests.harness.kernel import ask

X, Y = core.datasets.DATASETS["moons"].sample(count=70, noise=0.16, seed=5)


def notes(theta, X, y, lam):
    m, h, weights = len(y), 1 / (1 + np.exp(-X @ theta)), np.append(0, theta[1:])
    loss = -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))
    return loss + lam / (2 * m) * weights @ weights, X.T @ (h - y) / m + lam / m * weights


def uphill(theta, X, y, lam):
    J, gradient = core.logistic_cost(theta, X, y, lam)
    return J, -gradient


def misspelt(theta, X, y, lam):
    return 0, X.transposed @ y


def negative_log(theta, X, y, lam):
    J = np.log(y - 2).sum()
    return J, theta


def too_short(theta, X, y, lam):
    return 0, theta[1:]


def said(playground, slot, *edits):
    blocks = ask(playground, *edits)["picture"]["slots"][slot]
    return " ".join(f"{block['title']} {block['text']}" for block in blocks)


def test_every_step_is_literal_descent_on_their_own_gradient():
    calls = []

    def halved(theta, X, y, lam):
        J, gradient = core.logistic_cost(theta, X, y, lam)
        calls.append((theta, gradient / 2))
        return J, gradient / 2

    model = Playground(X, Y, cost=halved, degree=2, lam=1, alpha=0.3, max_iter=50).model
    assert len(calls) == 51
    np.testing.assert_allclose(model.theta, -0.3 * sum(gradient for _, gradient in calls[:-1]))


def test_a_right_cost_is_called_right_and_gets_the_verdict():
    p = Playground(X, Y, cost=notes, lam=0.1, degree=3)
    assert said(p, "banner").startswith("Your cost is right.")
    assert said(p, "verdict").startswith("Good fit")


def test_a_wrong_cost_is_drawn_beside_ours_and_gets_no_verdict():
    p = Playground(X, Y, cost=uphill, max_iter=20)
    picture = ask(p)["picture"]
    assert picture["board"]["beside"] not in (None, picture["board"]["field"])
    assert "sign" in said(p, "banner")
    assert "Your J rose, and ours did not" in said(p, "status")
    assert said(p, "verdict").startswith("No verdict yet")


def test_too_large_a_step_is_not_blamed_on_their_code():
    assert "so did ours" in said(Playground(X, Y, cost=core.logistic_cost, lam=1, alpha=100), "status")


def test_a_cost_with_no_penalty_is_right_until_lambda_is_raised():
    p = Playground(X, Y, cost=lambda theta, X, y, lam: notes(theta, X, y, 0))
    assert "is right" in said(p, "banner")
    assert "not right yet" in said(p, "banner", {"op": "slide", "name": "lam", "value": 1})


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        (misspelt, "`return 0, X.transposed @ y`, raises AttributeError"),
        (negative_log, "`J = np.log(y - 2).sum()`, is where it starts"),
        (too_short, "`return 0, theta[1:]`, is the last"),
    ],
)
def test_a_failure_is_explained_at_their_own_line_and_the_points_stay(cost, words):
    p = Playground(X, Y, cost=cost)
    assert words in said(p, "banner")
    assert ask(p)["picture"]["training_points"] == 70
    with pytest.raises(ValueError, match=cost.__name__):
        _ = p.model
    p.cost = notes
    assert "is right" in said(p, "banner")


def test_descent_that_stops_short_offers_bfgs_which_overfits():
    p = Playground(X, Y, cost=core.logistic_cost, degree=10)
    (cure,) = ask(p)["picture"]["slots"]["cures"][0]["options"]
    assert said(p, "verdict", cure["edit"]).startswith("Overfit")
    p.cost = notes
    assert "log(0)" in said(p, "verdict")


def test_it_serves_a_curve_and_several_classes():
    curve = Playground(X[:, 0], X[:, 1], cost=core.linear_cost, degree=2, lam=1)
    np.testing.assert_allclose(
        curve.model.theta, Playground(curve.x, curve.y, degree=2, lam=1).model.theta, atol=1e-4
    )
    x, y = core.datasets.DATASETS["weather"].sample(count=80, noise=0.25, seed=1)
    p = Playground(x, y, cost=notes, lam=1)
    np.testing.assert_allclose(p.model.theta, Playground(x, y, lam=1).model.theta, atol=1e-3)
    assert "is right" in said(p, "banner")
    assert "is right" in said(curve, "banner")


@pytest.mark.parametrize("settings", [{"penalty": "l1"}, {"optimizer": "newton"}])
def test_what_needs_more_than_their_function_is_not_run_in_its_name(settings):
    p = Playground(X, Y, cost=notes, **settings)
    assert ask(p)["picture"]["board"]["field"] is None
    assert said(p, "view").startswith("Nothing to fit yet")


def test_an_interrupt_gives_up_the_fit_and_keeps_the_edit():
    def interrupted(theta, X, y, lam):
        raise KeyboardInterrupt

    p = Playground(X, Y, cost=interrupted)
    assert "interrupted" in ask(p, {"op": "add", "spots": [[0, 0]], "label": 0})["failed"]
    assert len(p.y) == 71
