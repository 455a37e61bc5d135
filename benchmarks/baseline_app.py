"""The peer for the page: the playground's job, done the usual way in Streamlit, scikit-learn and plotly.

Each press of Edit moves one of 200 points, fits degree 6 and redraws. The chart's title counts the presses.
With `?frames=100` it also sends that many steps of gradient descent, as plotly frames.
"""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray
from sklearn.datasets import make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

POINTS, DEGREE, LAM, GRID_SIZE = 200, 6, 0.01, 100

st.session_state.setdefault("presses", 0)
if st.button("Edit"):
    st.session_state.presses += 1

x, y = make_circles(POINTS, noise=0.2, factor=0.35, random_state=0)
x /= np.abs(x).max()
x[0] = np.cos(st.session_state.presses), 0
ticks = np.linspace(-1, 1, GRID_SIZE)
features = PolynomialFeatures(DEGREE).fit(x)
X = features.transform(x)
X_grid = features.transform(np.column_stack([np.tile(ticks, GRID_SIZE), np.repeat(ticks, GRID_SIZE)]))


def h(design: NDArray[Any], theta: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(1 / (1 + np.exp(-design @ theta)))


def shading_and_boundary(theta: NDArray[Any]) -> list[Any]:
    field = {"x": ticks, "y": ticks, "z": h(X_grid, theta).astype(np.float32).reshape(GRID_SIZE, GRID_SIZE)}
    half = {"coloring": "none", "start": 0.5, "end": 0.5}
    return [go.Heatmap(field, zsmooth="fast"), go.Contour(field, contours=half)]


def descent(steps: int) -> list[Any]:
    theta, frames = np.zeros(X.shape[1]), []
    for _ in range(steps):
        shrunk = np.append(theta[0], theta[1:] * (1 - LAM / POINTS))
        theta = shrunk - (h(X, theta) - y) @ X / POINTS
        frames.append(go.Frame(data=shading_and_boundary(theta)))
    return frames


model = LogisticRegression(alpha=LAM, solver="newton-cholesky").fit(X[:, 1:], y)
traces = shading_and_boundary(np.append(model.intercept_, model.coef_))
traces.append(go.Scatter(x=x[:, 0], y=x[:, 1], mode="markers", marker={"color": y}))
layout = {"title": f"edit {st.session_state.presses}", "height": 600}
st.plotly_chart(go.Figure(traces, layout, descent(int(st.query_params.get("frames", 0)))), key="chart")
