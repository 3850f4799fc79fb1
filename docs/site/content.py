"""What the site holds: a page for each notebook and each page of the manual, and their files.

Paths follow the repository's own layout, so that its links hold.
"""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

import nbformat

from analysis import zilch
from analysis.core.errors import InputError
from odds import catalog
from odds.pages import markup
from odds.pages.page import Json, article
from studies import zilch_turn
from studies.at_the_table import zilch_adviser

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


@dataclass
class Page:
    path: str  # within the site
    body: str
    group: str = ""  # its heading in the contents
    source: str = ""  # within the repository
    files: dict[str, bytes] = field(default_factory=dict)  # that it offers, by path
    cells: list[Json] = field(default_factory=list)  # of a notebook

    def __post_init__(self) -> None:
        self.body = markup.anchored(self.body)

    @property
    def title(self) -> str:
        heading = markup.HEADING.search(self.body)
        return markup.text_of(heading[3]) if heading else self.name

    @property
    def name(self) -> str:
        return Path(self.path).stem

    @property
    def to_root(self) -> str:
        return "../" * self.path.count("/")


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def link(target: str, words: str, kind: str = "") -> str:
    styled = f' class="{kind}"' if kind else ""
    return f'<a{styled} href="{escape(target)}">{escape(words)}</a>'


def notebook_page(name: str) -> Page:
    if catalog.load(name).notices:  # the page's command would not give what the page shows
        raise InputError(
            f"notebooks/{name}.ipynb has been edited since `make` ran. Run `make`, or restore it."
        )
    path, source = catalog.notebook_path(name), f"notebooks/{name}.ipynb"
    files = {source: path.read_bytes()}

    def address(file: str, content: bytes) -> str:
        place = Path("figures", name, file)
        while files.setdefault(place.as_posix(), content) != content:  # one figure, drawn twice
            place = place.with_stem(f"{place.stem}_again")
        return f"../{place.as_posix()}"

    executed = nbformat.read(path, as_version=4)
    body = article(executed, address=address) + _how_to_rerun(name)
    group = catalog.entries()[name]["group"]
    return Page(f"notebooks/{name}.html", body, group, source, files, executed["cells"])


def _how_to_rerun(name: str) -> str:
    change = " Add <code>-p NAME VALUE</code> for each setting to change."
    return f"""<h2>Run it yourself</h2>
<p><a href="../install.html">Install the package</a>, and this command repeats the run on this
page.{change if catalog.load(name).parameters else ""}</p>
<pre class="command">odds run {name}</pre>
<p>To change the code, edit the notebook and run <code>odds run {name}.ipynb</code>.</p>
<p><a class="button" href="{name}.ipynb" download>Download the notebook</a></p>"""


def manual_pages(root: Path = ROOT) -> list[Page]:
    """In the order of the README's table, and then any others."""
    listed = re.findall(r"(?m)^\| *\[.*?\]\((docs/[^)#]*\.md)\)", read(root / "README.md"))
    found = sorted(f"docs/{path.name}" for path in root.glob("docs/*.md"))
    sources = [source for source in dict.fromkeys(listed + found) if source in found]
    return [
        Page(source[:-3] + ".html", markup.markdown(read(root / source)), "Manual", source)
        for source in sources
    ]


def install_page(wheel: str, package: bytes) -> Page:
    body = markup.markdown(read(HERE / "install.md").replace("{wheel}", wheel))
    files = {wheel: package, "requirements.txt": (ROOT / "requirements.txt").read_bytes()}
    for name in files:
        body = body.replace(f'href="{name}"', f'href="{name}" download')
    return Page("install.html", body, "Manual", files=files)


def zilch_advisers() -> dict[str, tuple[str, bytes]]:
    """For each bundled rule set, by path: its name and its adviser."""
    advisers = {}
    for name in zilch.bundled_rules():
        rules = zilch.load_rules(name)
        advisers[f"advisers/zilch_{name}.html"] = (
            rules.name,
            zilch_adviser(zilch_turn.solve_turn(rules)),
        )
    return advisers
