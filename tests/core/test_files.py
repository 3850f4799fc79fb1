import pytest

from analysis.core import files
from analysis.core.errors import InputError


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
