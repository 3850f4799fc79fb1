import errno
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from harness import snapshot, tiny_notebook

from odds import RunError, saving


def test_a_folder_is_replaced_but_the_users_files_stay(tmp_path):
    folder = tmp_path / "run"
    saving.write_folder(folder, {"a": b"1", "old": b"1"}, frozenset())
    (folder / "mine").write_bytes(b"keep")
    saving.write_folder(folder, {"a": b"2"}, frozenset({"old"}))
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        "a": b"2",
        "mine": b"keep",
    }


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("step", range(7))
def test_an_interruption_at_any_step_puts_everything_back(tmp_path, monkeypatch, step, after):
    folder, rename = tmp_path / "run", Path.rename
    saving.write_folder(folder, {"a": b"1", "inputs/b": b"1", "old": b"1"}, ())
    before, steps = snapshot(tmp_path), iter(range(100))

    def interrupted(path, target):
        due = next(steps) == step
        if after or not due:
            rename(path, target)
        if due:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        saving.write_folder(folder, {"a": b"2", "inputs/b": b"2", "new": b"2"}, ["old"])
    assert snapshot(tmp_path) == before


def test_saves_at_once_neither_mix_nor_lose_the_users_files(tmp_path):
    folder, faults = tmp_path / "run", []
    folder.mkdir()

    def save(writer):
        try:
            for turn in range(5):
                (folder / f"mine-{writer}-{turn}").write_text("keep")
                saving.write_folder(folder, {f"ours-{n}": bytes([writer]) for n in range(30)}, ())
        except Exception as fault:
            faults.append(fault)

    writers = [threading.Thread(target=save, args=[writer]) for writer in range(4)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert faults == []
    assert len(list(folder.glob("mine-*"))) == 20
    ours = [path.read_bytes() for path in folder.glob("ours-*")]
    assert (len(ours), len(set(ours))) == (30, 1)
    assert list(tmp_path.iterdir()) == [folder]


def test_a_save_waits_for_its_turn_and_says_so_if_it_never_comes(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "_PATIENCE", 0.1)
    folder = tmp_path / "run"
    with saving.SoftFileLock(tmp_path / ".run.lock"), pytest.raises(RunError, match="Another run"):
        saving.write_folder(folder, {"a": b"1"}, ())
    assert not folder.exists()


def test_a_users_folder_is_never_replaced_by_a_file(tmp_path):
    (tmp_path / "run/a").mkdir(parents=True)
    (tmp_path / "run/a/mine").write_text("keep")
    with pytest.raises(RunError, match="is a folder"):
        saving.write_folder(tmp_path / "run", {"a": b"1"}, ())
    saving.write_folder(tmp_path / "run", {}, ["a"])
    assert (tmp_path / "run/a/mine").read_text() == "keep"


KILLED = """
import itertools, os, signal, sys
from pathlib import Path
from odds import saving

steps = itertools.count()
def die(event, _):
    if event in ("os.rename", "os.remove", "os.rmdir") and next(steps) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(die)
saving.write_folder(Path(sys.argv[1]), {"inputs/b": b"2", "new": b"2", "results.json": b"2"}, ["a"])
"""


@pytest.mark.slow
def test_after_a_kill_at_any_step_the_next_command_finds_one_run_whole(odds, tmp_path):
    earlier = {"a": b"1", "inputs/b": b"1", "results.json": b"1"}
    later = {"inputs/b": b"2", "new": b"2", "results.json": b"2"}
    seen, status = [], -signal.SIGKILL
    while status == -signal.SIGKILL:
        folder = tmp_path / str(len(seen)) / "run"
        saving.write_folder(folder, earlier, ())
        status = subprocess.call([sys.executable, "-c", KILLED, folder, str(len(seen))])
        odds("diff", folder, folder)
        found = snapshot(folder).items()
        seen.append({path.relative_to(folder).as_posix(): content for path, content in found})
        assert seen[-1] in (earlier, later)
        assert not folder.with_name(".run.partial").exists()
    assert (status, seen[2], seen[5]) == (0, earlier, later)


@pytest.mark.parametrize("place", ["runs", "runs/tiny", "runs/tiny/inputs"])
def test_a_read_only_folder_is_found_before_the_run(odds, tmp_path, monkeypatch, place):
    (tmp_path / "runs/tiny/inputs").mkdir(parents=True)
    monkeypatch.setattr(os, "access", lambda path, _: path != tmp_path / place)  # root may write
    status, _, errors = odds("run", tiny_notebook(tmp_path / "tiny.ipynb", "1 / 0"))
    assert (status, f"{place} is not a folder that can be written to" in errors) == (2, True)


def test_a_full_disk_names_the_file_and_loses_nothing(tmp_path, monkeypatch):
    def full(path, _):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    saving.write_folder(tmp_path / "run", {"a": b"1"}, ())
    before = snapshot(tmp_path)
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(RunError, match=r"run.a cannot be written: No space"):
        saving.write_folder(tmp_path / "run", {"a": b"2"}, ())
    with pytest.raises(RunError, match=r"run.a cannot be written: No space"):
        saving.write_file(tmp_path / "run/a", b"2")
    assert snapshot(tmp_path) == before


def test_nothing_is_saved_by_way_of_a_private_folder(tmp_path, monkeypatch):
    """Under Windows, a file keeps the access list of the folder in which it was made."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: modes.append(mode) or mkdir(path, mode))
    saving.write_folder(tmp_path / "run", {"inputs/a": b"1"}, ())
    saving.write_file(tmp_path / "b", b"1")
    assert set(modes) == {0o777}
