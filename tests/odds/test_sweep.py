import csv
import subprocess

import pytest
from harness import BIN, tiny_notebook, wait_for

from odds import catalog, execute


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_failing_row_is_recorded_and_only_it_is_run_again(odds, saved, tmp_path, monkeypatch):
    warnings = property(lambda self: ["A small deck."] if self.deck < 20 else [])
    monkeypatch.setattr(catalog.load("draw_two").model, "warnings", warnings, raising=False)
    tiny_notebook(tmp_path / "tiny.ipynb", "assert hand != 2, '=two'")
    saved("t.csv", "Label;Deck;Hand\n=1+1;90;1\nb;;2\nc;18;1")
    status, out, errors = odds("sweep", "tiny.ipynb", "t.csv")
    assert (status, out.splitlines()[0]) == (1, "2 run, 0 already done, 1 failed")
    assert "row 3: tiny failed" in errors
    assert "warning: row 4: A small deck." in errors
    assert len(list(tmp_path.glob("runs/rows/*.failed/tiny.ipynb"))) == 1
    rows = table(tmp_path / "runs/results.csv")
    columns = [[row[name] for row in rows] for name in ("label", "deck", "p_before", "status")]
    assert columns == [
        ["'=1+1", "b", "c"],
        ["90", "99", "18"],
        ["0.1", "", "0.5"],
        ["ok", "failed", "ok"],
    ]
    assert (tmp_path / "runs" / rows[0]["report"]).is_file()
    assert f'href="{rows[0]["report"]}"' in (tmp_path / "runs/results.html").read_text()
    assert (tmp_path / "runs/results.png").read_bytes().startswith(b"\x89PNG")

    saved("t.csv", "deck,hand\n18,1\n45,1\n90,1")
    assert odds("sweep", "tiny.ipynb", "t.csv")[:2] == (
        0,
        "1 run, 2 already done, 0 failed\nruns/results.csv\nruns/results.html\n",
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_workers_share_the_cores_out(odds, saved, tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    tiny_notebook(
        tmp_path / "tiny.ipynb", "import os\nrecord(threads=int(os.environ['NUMBA_NUM_THREADS']))"
    )
    odds("sweep", "tiny.ipynb", saved("t.csv", "hand\n1\n2"), "--workers", "2")
    assert [row["threads"] for row in table(tmp_path / "runs/results.csv")] == ["4", "4"]


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000\n"}, 64),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
    ],
)
def test_workers_keep_to_a_containers_quota(tmp_path, saved, monkeypatch, files, cores):
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        saved(name, content)
    monkeypatch.setattr(execute, "CGROUP", tmp_path)
    monkeypatch.setattr(execute.os, "sched_getaffinity", lambda _: range(64), raising=False)
    assert execute.usable_cores() == cores
