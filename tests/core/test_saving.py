from pathlib import Path

import pytest

from analysis.core import saving


def test_a_folder_is_replaced_but_the_users_files_stay(tmp_path):
    folder = tmp_path / "run"
    saving.write_folder(folder, {"a": b"1", "old": b"1"}, frozenset())
    (folder / "mine").write_bytes(b"keep")
    saving.write_folder(folder, {"a": b"2"}, frozenset({"old"}))
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        "a": b"2",
        "mine": b"keep",
    }


def test_an_interrupted_swap_puts_the_old_folder_back(tmp_path, monkeypatch):
    folder, rename = tmp_path / "run", Path.rename
    saving.write_folder(folder, {"a": b"1"}, frozenset())

    def interrupted(path, target):
        if path.name == "new":
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        saving.write_folder(folder, {"a": b"2"}, frozenset())
    assert (folder / "a").read_bytes() == b"1"
    assert list(tmp_path.iterdir()) == [folder]
