import gc
import re
import shutil

import pytest
from harness import ROOT, edit, outputs, prose
from hypothesis import HealthCheck, settings

from odds.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every collection of garbage searches all that was imported


@pytest.fixture(autouse=True)
def _no_test_touches_the_users_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("ODDS_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def odds(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder; returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        status = main([str(arg) for arg in args])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    """Write a file and return its path."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def rerun(odds, tmp_path):
    """Rerun a notebook, check what it must and must not say, and return its folder."""

    def run(name, parameters, present, absent=()):
        flags = []
        for key, value in ({"simulations": 2000} | parameters).items():
            flags += ["-p", key, value]
        status, _, errors = odds("run", name, *flags)
        assert status == 0, errors
        folder = tmp_path / "runs" / name
        text = prose(folder / f"{name}.ipynb")
        assert [phrase for phrase in present if phrase not in text] == []
        assert [phrase for phrase in absent if phrase in text] == []
        assert not re.search(r"\b(nan|NaN|inf|None)\b(?! of)", text)
        kinds = [output["output_type"] for output in outputs(folder / f"{name}.ipynb")]
        assert "stream" not in kinds
        return folder

    return run


@pytest.fixture
def edited(odds, tmp_path):
    """Run a copy of a notebook after some (old, new) edits, and return the run's folder."""

    def run(name, edits, **parameters):
        mine = shutil.copy(ROOT / f"notebooks/{name}.ipynb", tmp_path / "mine.ipynb")
        for old, new in edits:
            edit(mine, old, new)
        given = {"simulations": 2000} | parameters
        flags = [word for key in given if given[key] for word in ("-p", key, given[key])]
        status, _, errors = odds("run", mine, *flags)
        assert status == 0, errors
        return tmp_path / "runs/mine"

    return run
