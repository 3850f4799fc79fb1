"""The committed notebooks are all listed and linked, and nbval sees any change in one."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from harness import ROOT, edit

from odds import catalog


def test_the_catalog_lists_every_notebook():
    assert {path.stem for path in (ROOT / "notebooks").glob("*.ipynb")} == set(catalog.entries())


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/*.ipynb")]
    links = [
        (page, to)
        for page in pages
        for to in re.findall(r"\]\(([\w./-]+\.\w+)[)#]", page.read_text())
    ]
    assert len(links) > 30
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def change_output(old, new, times=1):
    def change(path):
        text = path.read_text()
        assert text.count(old) == times
        path.write_text(text.replace(old, new))

    return change


def change_the_bars(path):
    """The title and the labels stay as they are; the bars move by a hundredth of a point."""
    edit(path, "ax.bar(table.index, table.exact,", "ax.bar(table.index, table.exact + 1e-4,")


def unexecute(path):
    path.write_text(json.dumps(catalog.load(str(path)).document))


@pytest.mark.parametrize(
    ("change", "summary"),
    [
        (lambda path: None, r"^\d+ passed"),
        (change_output("211/216 = 97.69%", "211/216 = 97.68%", times=2), "^1 failed"),
        (change_output("<td>299/324</td>", "<td>298/324</td>"), "^1 failed"),
        (change_the_bars, "^1 failed"),
        (unexecute, r"\d\d errors"),  # only the empty cells pass
    ],
    ids=["unchanged", "prose", "table", "figure", "unexecuted"],
)
def test_nbval_fails_on_any_changed_number(tmp_path, change, summary):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    change(shutil.copy(ROOT / "notebooks/zilch.ipynb", tmp_path / "zilch.ipynb"))
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--nbval",
        "--nbval-current-env",
        "zilch.ipynb",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert re.search(summary, done.stdout.splitlines()[-1])
    assert (done.returncode == 0) == ("passed" in summary)
