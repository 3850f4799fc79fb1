import csv
import json
import subprocess
import sys

import pytest
from harness import BIN, tiny_notebook, wait_for

from analysis.runner import jobs


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_failing_row_is_recorded_and_only_it_is_run_again(odds, saved, tmp_path):
    tiny_notebook(tmp_path / "tiny.ipynb", "assert hand != 2, '=two'")
    saved("t.csv", "Label;Deck;Hand\n=1+1;90;1\nb;;2\nc;18;1")
    status, out, errors = odds("sweep", "tiny.ipynb", "t.csv")
    assert (status, out.splitlines()[0]) == (1, "2 run, 0 already done, 1 failed")
    assert "row 3: tiny failed" in errors
    rows = table(tmp_path / "runs/results.csv")
    columns = [[row[name] for row in rows] for name in ("label", "deck", "p_before", "status")]
    assert columns == [
        ["'=1+1", "b", "c"],
        ["90", "99", "18"],
        ["0.1", "", "0.5"],
        ["ok", "failed", "ok"],
    ]
    assert (tmp_path / "runs" / rows[0]["report"]).is_file()
    assert (tmp_path / "runs/results.png").read_bytes().startswith(b"\x89PNG")

    saved("t.csv", "deck,hand\n18,1\n45,1\n90,1")
    assert odds("sweep", "tiny.ipynb", "t.csv")[:2] == (
        0,
        "1 run, 2 already done, 0 failed\nruns/results.csv\n",
    )
    assert [row["p_before"] for row in table(tmp_path / "runs/results.csv")] == [
        "0.5",
        "0.2",
        "0.1",
    ]


def test_a_bad_row_stops_the_sweep_before_any_runs(odds, saved, tmp_path):
    saved("t.csv", "hand\n5\n500")
    assert odds("sweep", "draw_two", "t.csv")[0] == 2
    assert not (tmp_path / "runs").exists()
    assert (
        "would overwrite"
        in odds("sweep", "draw_two", saved("results.csv", "hand\n5"), "--out", ".")[2]
    )


def test_after_a_kill_only_the_missing_rows_run(odds, saved, tmp_path):
    gate = tmp_path / "gate"
    code = (
        f"import os, time\nwhile hand == 2 and not os.path.exists({str(gate)!r}): time.sleep(0.1)"
    )
    tiny_notebook(tmp_path / "tiny.ipynb", code)
    saved("t.csv", "hand\n1\n2\n3")
    running = subprocess.Popen([BIN / "odds", "sweep", "tiny.ipynb", "t.csv", "--workers", "1"])
    wait_for(lambda: list(tmp_path.glob("runs/rows/[!.]*/results.json")))
    running.kill()
    running.wait()
    gate.touch()
    assert odds("sweep", "tiny.ipynb", "t.csv")[1].startswith("2 run, 1 already done")


def test_workers_share_the_cores_out(odds, saved, tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    tiny_notebook(
        tmp_path / "tiny.ipynb", "import os\nrecord(threads=int(os.environ['NUMBA_NUM_THREADS']))"
    )
    odds("sweep", "tiny.ipynb", saved("t.csv", "hand\n1\n2"), "--workers", "2")
    assert [row["threads"] for row in table(tmp_path / "runs/results.csv")] == ["4", "4"]


@pytest.fixture
def scheduler(tmp_path_factory):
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
        yield json.loads(file.read_text())["address"]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_results_from_files_that_travel(
    odds, saved, tmp_path, scheduler, monkeypatch
):
    rules = saved("house.toml", "dice = 2\n[score]\n1 = 10")
    saved("t.csv", "rules,simulations\nhouse.toml,100\nbasic,100")
    assert odds("sweep", "zilch", "t.csv", "--out", "local", "--workers", "1")[0] == 0

    cluster = jobs.cluster

    def cluster_that_cannot_see_the_file(address):
        rules.unlink()
        return cluster(address)

    with monkeypatch.context() as patched:
        patched.setattr("analysis.runner.sweep.cluster", cluster_that_cannot_see_the_file)
        assert odds("sweep", "zilch", "t.csv", "--out", "far", "--scheduler", scheduler)[0] == 0
    local, far = (
        {p.relative_to(tmp_path / out): p.read_bytes() for p in (tmp_path / out).rglob("*.*")}
        for out in ("local", "far")
    )
    assert local == far

    saved("house.toml", "dice = 2\n[score]\n1 = 20")
    assert odds("sweep", "zilch", "t.csv", "--out", "far", "--scheduler", scheduler)[1].startswith(
        "1 run, 1 already"
    )
    assert float(table(tmp_path / "far/results.csv")[0]["mean_first_throw"]) == pytest.approx(
        20 / 3
    )

    tiny_notebook(tmp_path / "tiny.ipynb", "assert hand != 2")
    status, out, _ = odds(
        "sweep", "tiny.ipynb", saved("u.csv", "hand\n1\n2"), "--scheduler", scheduler
    )
    assert (status, out.splitlines()[0]) == (1, "1 run, 0 already done, 1 failed")


def test_a_scheduler_that_does_not_answer(odds, saved, monkeypatch):
    import socket

    monkeypatch.setattr(jobs, "_PATIENCE", 1)
    with socket.socket() as ours:  # bound, so that it is nobody else's, but not listening
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        status, _, errors = odds(
            "sweep", "draw_two", saved("t.csv", "hand\n1"), "--scheduler", address
        )
    assert (status, errors) == (2, f"odds: --scheduler: no Dask scheduler answers at {address}.\n")
