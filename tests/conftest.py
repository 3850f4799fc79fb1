import pytest
from hypothesis import HealthCheck, settings

from analysis.runner.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.load_profile("seeded")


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
