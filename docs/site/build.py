"""`python docs/site/build.py DIR` builds the executed notebooks and the manual into DIR."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from sphinx.cmd.build import build_main

from analysis.report.notebook import METADATA_KEY
from analysis.runner import catalog

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

Document = dict[str, Any]


def _outputs(document: Document, tag: str) -> list[dict[str, Any]]:
    (cell,) = [cell for cell in document["cells"] if tag in cell["metadata"].get("tags", [])]
    return cell["outputs"]


def _finding(name: str, document: Document) -> str:
    """A notebook's question, short answer and lead figure, as it shows them."""
    answer = ["".join(output["data"]["text/markdown"]) for output in _outputs(document, "answer")]
    figure = _outputs(document, "lead-figure")[-1]["metadata"]
    picture = f"figures/{name}/{figure[METADATA_KEY]['figure']}.png"
    return "\n\n".join(
        [
            f"## {catalog.load(name).title}",
            *answer,
            f"![{figure['image/png']['alt']}]({picture})",
            f"[Read the notebook `{name}`](notebooks/{name}.ipynb)",
        ]
    )


def _contents(caption: str, entries: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *entries, "```"])


def _front_page(documents: dict[str, Document]) -> str:
    manual = re.findall(r"^\| \[.*?\]\((docs/.*?)\.md\)", _read(ROOT / "README.md"), re.MULTILINE)
    parts = [
        _read(HERE / "welcome.md"),
        *(_finding(name, document) for name, document in documents.items()),
        _contents("Notebooks", [f"notebooks/{name}" for name in documents]),
        _contents("Manual", manual),
    ]
    return "\n\n".join(parts)


def _with_alt_text(document: Document) -> Document:
    """myst-nb looks for a figure's alt text in the metadata of its cell."""
    for cell in document["cells"]:
        for output in cell.get("outputs", []):
            if picture := output.get("metadata", {}).pop("image/png", None):
                cell["metadata"]["mystnb"] = {"image": {"alt": picture["alt"]}}
    return document


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def build(out: Path) -> int:
    """Stage the sources in the repository's own layout, so that their links hold, and build."""
    documents = {name: json.loads(_read(catalog.notebook_path(name))) for name in catalog.entries()}
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "html")
        shutil.copytree(ROOT / "docs", source / "docs", ignore=shutil.ignore_patterns("site"))
        shutil.copytree(ROOT / "figures", source / "figures")
        (source / "index.md").write_text(_front_page(documents), encoding="utf-8")
        (source / "notebooks").mkdir()
        for name, document in documents.items():
            staged = json.dumps(_with_alt_text(document))
            (source / "notebooks" / f"{name}.ipynb").write_text(staged, encoding="utf-8")
        options = ["-q", "-W", "-c", str(HERE), "-d", str(Path(scratch, "doctrees"))]
        if status := build_main([*options, str(source), str(built)]):
            return status
        if (out / ".buildinfo").exists():  # an earlier site, and nothing else, may be replaced
            shutil.rmtree(out)
        shutil.copytree(built, out, dirs_exist_ok=True)
    print(out / "index.html")
    return 0


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1])))
