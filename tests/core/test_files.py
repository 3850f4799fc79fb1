import pytest

from analysis.core import files
from analysis.core.errors import InputError
from analysis.core.tables import to_csv


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_reads_alike(saved, encoding, newline):
    path = saved("a.txt", f"4 Pokémon’s{newline}2 B{newline}", encoding)
    assert files.read_document(path) == "4 Pokémon’s\n2 B\n"


def test_binary_huge_and_missing_files_are_refused(saved, tmp_path):
    for path, cause in [
        (saved("a.png", b"\x89PNG\r\n\x1a\n\x01\x02"), "not plain text"),
        (saved("big.txt", b"x" * (files.MAX_BYTES + 1)), "limit of 5 MB"),
        (tmp_path / "none.txt", "cannot be read"),
    ]:
        with pytest.raises(InputError, match=cause):
            files.read_document(path)


def test_no_text_in_a_csv_can_pass_for_a_formula():
    row = ["=1+1", "+2 Mace", "@x", " =x", "-5", -0.25, "a,b", None]
    assert to_csv(["h"], [row]) == "h\n'=1+1,'+2 Mace,'@x,' =x,-5,-0.25,\"a,b\",\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_blank_line_survives_any_line_end(saved, end):
    assert files.read_document(saved("list.txt", f"a{end}{end}b")) == "a\n\nb"


def test_a_paste_from_a_web_page_keeps_its_line_numbers(saved):
    assert (
        files.read_document(saved("rules.toml", "```toml\ndice =\xa05\n```\n")) == "\ndice = 5\n\n"
    )
