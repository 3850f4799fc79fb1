"""The site and a report, opened from disk in headless Chromium with the network blocked."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlparse
from urllib.request import url2pathname

import pytest
from harness import BIN, ROOT, outputs

from analysis.runner import catalog

pytestmark = pytest.mark.site

PAGES = [
    "index",
    *(f"notebooks/{name}" for name in catalog.entries()),
    *(f"docs/{path.stem}" for path in sorted(ROOT.glob("docs/*.md"))),
]
PHONE, DESK = 375, 1280
SURVEY = """() => {
    const text = document.body.cloneNode(true);
    text.querySelectorAll("pre, code, script, style, mjx-container").forEach(e => e.remove());
    return {
        text: text.textContent,
        links: [...document.querySelectorAll("a[href]")].map(a => a.href),
        images: [...document.images].map(i => ({alt: i.alt, shown: i.naturalWidth > 0})),
        formulas: document.querySelectorAll("mjx-container, .math img").length,
        bad_formulas: document.querySelectorAll("mjx-merror, .math code").length,
        overflow: document.documentElement.scrollWidth - innerWidth,
    };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "docs/site/build.py", out], check=True)
    return out


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = "chromium", "chromium-browser", "google-chrome"
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "these tests need Chromium on the path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


def visit(browser, path, width):
    """What the page shows, and everything that went wrong in showing it."""
    page, faults = browser.new_page(viewport={"width": width, "height": 800}), []
    page.route(re.compile("^(?!file:|data:)"), lambda route: route.abort())
    page.on("requestfailed", lambda request: faults.append(f"request {request.url}"))
    page.on("pageerror", lambda error: faults.append(f"script {error}"))
    page.goto(path.as_uri())
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
    seen = page.evaluate(SURVEY)
    page.close()
    faults += [f"image {i['alt']}" for i in seen["images"] if not (i["shown"] and i["alt"])]
    faults += [f"link {link}" for link in seen["links"] if not leads_somewhere(link)]
    faults += [f"markup {raw}" for raw in re.findall(r"\\[a-z(\[]+|\$|\*\*|\| :?--", seen["text"])]
    faults += ["formula"] * seen["bad_formulas"] + ["overflow"] * (seen["overflow"] > 0)
    return seen, faults


def leads_somewhere(link):
    address, anchor = urldefrag(link)
    if not address.startswith("file:"):
        return address.startswith("http")
    path = Path(url2pathname(urlparse(address).path))
    return path.is_file() and (not anchor or f'id="{unquote(anchor)}"' in path.read_text())


def alt_texts(name):
    shown = outputs(catalog.notebook_path(name))
    return [o["metadata"]["image/png"]["alt"] for o in shown if "image/png" in o["data"]]


@pytest.mark.parametrize("width", [PHONE, DESK])
@pytest.mark.parametrize("name", PAGES)
def test_every_page_is_whole(browser, site, name, width):
    seen, faults = visit(browser, site / f"{name}.html", width)
    assert faults == []
    if name.startswith("notebooks/"):
        assert [image["alt"] for image in seen["images"]] == alt_texts(Path(name).name)
        assert seen["formulas"] or name.endswith("findings")


def test_the_front_page_gives_each_finding_and_leads_to_every_page(browser, site):
    seen, _ = visit(browser, site / "index.html", DESK)
    assert {(site / f"{name}.html").as_uri() for name in PAGES[1:]} <= set(seen["links"])
    for name, image in zip(catalog.entries(), seen["images"], strict=True):
        assert image["alt"] in alt_texts(name)
    assert "211/216" in seen["text"]


def test_plumbing_is_folded_and_ideas_are_shown(browser, site):
    page = browser.new_page()
    page.goto((site / "notebooks/zilch.html").as_uri())
    shown = page.inner_text("article")
    assert "def has_one_or_five" in shown and "check_parameters" not in shown
    page.locator("details summary").first.click()
    assert "check_parameters" in page.inner_text("article")


def test_a_report_stands_alone(browser, tmp_path):

    subprocess.run([BIN / "odds", "run", "draw_two"], cwd=tmp_path, check=True)
    sent = shutil.copy(tmp_path / "runs/draw_two/draw_two.html", tmp_path / "sent.html")
    shutil.rmtree(tmp_path / "runs")
    seen, faults = visit(browser, sent, PHONE)
    assert faults == [] and seen["formulas"]
    assert set(alt_texts("draw_two")) <= {image["alt"] for image in seen["images"]}


def test_the_checks_notice_a_broken_page(browser, saved):
    broken = saved(
        "broken.html",
        '<meta name="viewport" content="width=device-width"><p style="width: 900px">$x$</p>'
        '<a href="none.html">a</a><img src="none.png" alt="b"><script>oops()</script>',
    )
    kinds = {fault.split()[0] for fault in visit(browser, broken, PHONE)[1]}
    assert kinds == {"request", "script", "image", "link", "markup", "overflow"}
