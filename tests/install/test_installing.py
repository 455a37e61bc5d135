"""Each documented way in, from the last commit, in a new environment."""

import pytest

from playground.exports import script
from playground.training import fitting
from tests.harness.installing import install, new_environment, run
from tests.harness.scenes import generated


def pip_install(programs, *what):
    run(programs / "python", "-m", "pip", "install", "--quiet", "--no-compile", *what)


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return install(tmp_path_factory.mktemp("environment"), wheel)


def test_a_wheel_gives_the_command(from_wheel, click_a_point):
    click_a_point(from_wheel / "logistic-playground")


def test_a_wheel_runs_as_a_module(from_wheel, click_a_point):
    click_a_point(from_wheel / "python", "-m", "playground")


def test_a_wheel_holds_every_file_of_both_packages(from_wheel, clone):
    listing = "import importlib.metadata as m; print(*m.files('logistic-playground'), sep='\\n')"
    installed = set(run(from_wheel / "python", "-I", "-c", listing).splitlines())
    assert "core/py.typed" in installed
    assert set(run("git", "ls-files", "core", "playground", cwd=clone).splitlines()) <= installed


def test_core_fits_without_loading_the_app(from_wheel):
    notebook = "import sys, core; core.fit_classifier([0, 1, 2, 3], [0, 1, 0, 1]); print(*sys.modules)"
    loaded = set(run(from_wheel / "python", "-I", "-c", notebook).split())
    assert loaded & {"core", "playground", "streamlit", "pandas", "plotly"} == {"core"}


def test_the_script_for_core_runs_after_the_install_that_it_names(from_wheel, tmp_path):
    (tmp_path / "fit.py").write_text(script.with_core(fitting.fit(generated("moons"))), encoding="utf-8")
    assert "stop: converged" in run(from_wheel / "python", "-I", tmp_path / "fit.py")


def test_a_git_url_gives_the_command(clone, tmp_path, click_a_point):
    programs = new_environment(tmp_path)
    pip_install(programs, f"git+{clone.as_uri()}")
    click_a_point(programs / "logistic-playground")


def test_the_requirements_alone_run_a_clone(clone, tmp_path, click_a_point):
    programs = new_environment(tmp_path)
    pip_install(programs, "-r", clone / "requirements.txt")
    click_a_point(programs / "streamlit", "run", clone / "playground" / "app.py")
