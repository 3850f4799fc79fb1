"""The site's builder finds its pages, and replaces only what it wrote. No browser is needed."""

import importlib

import nbformat
import pytest
from harness import ROOT

from analysis.core.errors import InputError
from odds import catalog


@pytest.fixture
def builder(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs/site")
    return importlib.import_module("build")


def test_the_manual_follows_the_readme_and_then_lists_the_rest(builder, saved, tmp_path):
    (tmp_path / "docs").mkdir()
    for name in "abc":
        saved(f"docs/{name}.md", f"# Page {name}")
    saved("README.md", "| [C](docs/c.md) | x |\n| [B](docs/b.md) | y |\n")
    assert [page.title for page in builder.manual_pages(tmp_path)] == ["Page c", "Page b", "Page a"]


def test_an_ordinary_notebook_gets_a_page(builder, monkeypatch, tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("# When to hold in Pig?"),
        nbformat.v4.new_code_cell(
            "hold = 20  # points to stop at", metadata={"tags": ["parameters"]}
        ),
    ]
    (tmp_path / "notebooks").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "notebooks/pig.ipynb")
    monkeypatch.setattr(catalog, "BUNDLED", tmp_path)
    monkeypatch.setattr(catalog, "entries", catalog.entries.__wrapped__)
    page = builder.notebook_page("pig", "https://github.com/me/odds")
    assert (page.title, page.group) == ("When to hold in Pig?", "More notebooks")
    assert "points to stop at" in page.tree.select_one(".settings").text
    assert "https://mybinder.org/v2/gh/me/odds/HEAD?labpath=notebooks%2Fpig.ipynb" in page.body


def test_a_new_build_drops_stale_pages_and_keeps_your_files(builder, tmp_path):
    builder.write_site(tmp_path, {"docs/old.html": b"old", "index.html": b"old"})
    (tmp_path / "CNAME").write_text("mine")
    builder.write_site(tmp_path, {"index.html": b"new"})
    left = {path.name: path.read_text() for path in tmp_path.rglob("[!.]*") if path.is_file()}
    assert left == {"index.html": "new", "CNAME": "mine"}


def test_a_folder_of_other_things_is_refused(builder, saved, tmp_path):
    mine = saved("index.html", "mine")
    with pytest.raises(InputError, match="other than an earlier site"):
        builder.write_site(tmp_path, {"index.html": b"new"})
    assert mine.read_text() == "mine"


@pytest.mark.parametrize(
    "address", ["me/odds", "git@example.org:me/odds.git", "https://me:secret@example.org/odds"]
)
def test_a_repository_must_be_a_public_web_address(builder, address):
    with pytest.raises(InputError, match="web address"):
        builder.read_repository(address)
