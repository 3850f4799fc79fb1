"""Build the executed notebooks, the manual and the package into a website that opens from disk."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from content import HERE, ROOT, install_page, manual_pages, notebook_page, read
from front import front_page
from layout import relink, whole_page
from search import search_page

from analysis.core.errors import InputError
from odds import catalog
from odds.pages.page import STYLE

WRITTEN = ".buildinfo"  # lists a site's files, so that the next build replaces those and no others


def package() -> tuple[str, bytes]:
    """The wheel's name and content, built by way of the sdist to leave out what git ignores."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", scratch, str(ROOT)]
        # uv has kept the build backend since the set-up, unless its cache was cleared.
        if subprocess.run([*command, "--offline"], capture_output=True).returncode:
            subprocess.run(command, check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        return wheel.name, wheel.read_bytes()


def site_files(repository: str) -> dict[str, bytes]:
    notebooks = [notebook_page(name, repository) for name in catalog.entries()]
    listed = [*notebooks, install_page(*package(), repository), *manual_pages()]
    pages = [front_page(notebooks), *listed, search_page(listed)]
    files = {f"static/{path.name}": path.read_bytes() for path in [STYLE, *HERE.glob("static/*")]}
    for page in pages:
        files |= page.files
    for page in pages:
        relink(page, pages, files)
    return files | {page.path: whole_page(page, pages, repository).encode() for page in pages}


def read_repository(address: str) -> str:
    if address and not re.fullmatch(r"https?://[^\s/@]+/[^\s?#]+", address):
        raise InputError(
            "--repository takes a web address with no user name or password, "
            "such as https://github.com/OWNER/NAME."
        )
    return address.rstrip("/").removesuffix(".git")


def earlier_files(out: Path) -> list[Path]:
    if (out / WRITTEN).is_file():
        listed = [out / line for line in read(out / WRITTEN).splitlines()]
        return [path for path in listed if path.resolve().is_relative_to(out.resolve())]
    if out.is_file() or any(out.glob("[!.]*")):
        raise InputError(f"{out} holds something other than an earlier site. Name a new folder.")
    return []


def write_site(out: Path, files: dict[str, bytes]) -> None:
    for stale in earlier_files(out):
        stale.unlink(missing_ok=True)
    for name, content in {WRITTEN: "\n".join(files).encode(), **files}.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="DIR")
    parser.add_argument("--repository", default="", metavar="URL", help="link pages to the source")
    args = parser.parse_args()
    try:
        repository = read_repository(args.repository)
        earlier_files(args.out)  # refuse before the work
        write_site(args.out, site_files(repository))
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    print(args.out / "index.html")
    return 0


if __name__ == "__main__":
    sys.exit(main())
