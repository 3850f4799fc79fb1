from pathlib import Path

import pytest

from analysis.core import saving
from analysis.core.tables import to_csv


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


def test_no_text_in_a_csv_can_pass_for_a_formula():
    row = ["=1+1", "+2 Mace", "@x", " =x", "-5", -0.25, "a,b", None]
    assert to_csv(["h"], [row]) == "h\n'=1+1,'+2 Mace,'@x,' =x,-5,-0.25,\"a,b\",\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_blank_line_survives_any_line_end(saved, end):
    assert saving.read_document(saved("list.txt", f"a{end}{end}b")) == "a\n\nb"


def test_a_paste_from_a_web_page_keeps_its_line_numbers(saved):
    assert (
        saving.read_document(saved("rules.toml", "```toml\ndice =\xa05\n```\n")) == "\ndice = 5\n\n"
    )
