import threading
from pathlib import Path

import pytest
from harness import snapshot

from analysis.core.errors import RunError
from odds import saving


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
@pytest.mark.parametrize("step", range(6))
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
