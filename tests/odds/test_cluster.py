import csv
import json
import socket
import subprocess
import sys

import pytest
from harness import tiny_notebook, wait_for

from odds import cluster

pytestmark = pytest.mark.slow

IMPATIENT = "import sys; from odds import cli, cluster; cluster.PATIENCE = 8; sys.exit(cli.main())"


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def dask(tmp_path_factory):
    """A real scheduler and two workers on loopback, in a folder of their own."""
    folder = tmp_path_factory.mktemp("cluster")
    shared = ["--host", "127.0.0.1", "--scheduler-file", "address.json", "--no-dashboard"]
    commands = [
        ["scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"],
        *[["worker", "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]] * 2,
    ]
    started = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *command, *shared], cwd=folder, stderr=subprocess.DEVNULL
        )
        for command in commands
    ]
    try:
        file = folder / "address.json"
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        yield json.loads(file.read_text())["address"], started
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_results_from_files_that_travel(
    odds, saved, tmp_path, dask, monkeypatch, small_zilch
):
    small_zilch(tmp_path / "small.ipynb")
    scheduler, _ = dask
    rules = saved("house.toml", "dice = 2\n[score]\n1 = 10")
    saved("t.csv", "rules,simulations\nhouse.toml,100\nbasic,100")
    assert odds("sweep", "small.ipynb", "t.csv", "--out", "local", "--workers", "1")[0] == 0

    def cluster_that_cannot_see_the_file(address):
        rules.unlink()
        return cluster.cluster(address)

    with monkeypatch.context() as patched:
        patched.setattr("odds.sweep.cluster", cluster_that_cannot_see_the_file)
        assert (
            odds("sweep", "small.ipynb", "t.csv", "--out", "far", "--scheduler", scheduler)[0] == 0
        )
    local, far = (
        {p.relative_to(tmp_path / out): p.read_bytes() for p in (tmp_path / out).rglob("*.*")}
        for out in ("local", "far")
    )
    assert local == far

    saved("house.toml", "dice = 2\n[score]\n1 = 20")
    assert odds("sweep", "small.ipynb", "t.csv", "--out", "far", "--scheduler", scheduler)[
        1
    ].startswith("1 run, 1 already")
    assert float(table(tmp_path / "far/results.csv")[0]["one"]) == pytest.approx(20 / 3)

    tiny_notebook(tmp_path / "tiny.ipynb", "assert hand != 2")
    status, out, _ = odds(
        "sweep", "tiny.ipynb", saved("u.csv", "hand\n1\n2"), "--scheduler", scheduler
    )
    assert (status, out.splitlines()[0]) == (1, "1 run, 0 already done, 1 failed")


def test_a_scheduler_that_does_not_answer(odds, saved, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with socket.socket() as ours:  # bound, so that it is nobody else's, but not listening
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        status, _, errors = odds(
            "sweep", "draw_two", saved("t.csv", "hand\n1"), "--scheduler", address
        )
    assert (status, errors) == (2, f"odds: --scheduler: no Dask scheduler answers at {address}.\n")


@pytest.mark.parametrize(
    ("lost", "message"),
    [(slice(1, None), "has had no workers for 8 s"), (slice(1), "stopped answering")],
    ids=["workers", "scheduler"],
)
def test_a_sweep_that_loses_its_cluster_says_so_and_keeps_its_rows(
    saved, tmp_path, dask, lost, message
):
    address, processes = dask
    gate = tmp_path / "gate"
    code = (
        f"import os, time\nwhile hand == 2 and not os.path.exists({str(gate)!r}): time.sleep(0.1)"
    )
    tiny_notebook(tmp_path / "tiny.ipynb", code)
    saved("t.csv", "hand\n1\n2")
    command = [sys.executable, "-c", IMPATIENT, "sweep", "tiny.ipynb", "t.csv"]
    sweep = subprocess.Popen(
        [*command, "--scheduler", address], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    )
    try:
        wait_for(lambda: list(tmp_path.glob("runs/rows/[!.]*/results.json")))
        for process in processes[lost]:
            process.kill()
        errors = sweep.communicate(timeout=90)[1]
    finally:
        gate.touch()
        sweep.kill()
    assert sweep.returncode == 1
    said = [line for line in errors.splitlines() if line.strip() and not line.startswith("Rows")]
    assert len(said) == 1, errors
    assert said[0].startswith("odds: row 3: not finished") and message in said[0]
    assert [row["status"] for row in table(tmp_path / "runs/results.csv")] == ["ok", "failed"]
