"""Make .venv, with the pinned versions wherever they have wheels. `make` runs this when need be."""

import os
import platform
import subprocess
import sys
from pathlib import Path

BIN = Path(".venv/bin")
PYTHON = str(BIN / "python")


def why_not_pinned() -> str:
    if os.environ.get("PINS") == "no":
        return "PINS=no was given"
    if sys.version_info >= (3, 15):
        return "the pinned versions have no wheels for Python 3.15 or newer"
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        return "the pinned versions have no wheels for Intel Macs"
    return ""


def unpinned() -> "list[str]":
    import tomllib

    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    tools = [tool.partition("==")[0] for tool in project["dependency-groups"]["dev"]]
    return ["--only-binary", ":all:", *tools, "-e", ".[dask,lab]"]


def install() -> None:
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", "requirements.txt", "uv"], check=True)
    wanted = ["-r", "requirements.txt", "-e", "."]
    if reason := why_not_pinned():
        wanted = unpinned()
        print(
            f"Installing the newest versions that have wheels, since {reason}.\n"
            "Exact results are the same. Simulations and pictures may differ from the committed "
            "ones, and nbval in `make test` would report that.",
            flush=True,
        )
    uv = [str(BIN / "uv"), "pip", "install", "--quiet", "--python", PYTHON, "--compile-bytecode"]
    if subprocess.run([*uv, *wanted]).returncode:
        sys.exit(
            "The install failed. If a package has no wheel for this machine, try `make PINS=no`, "
            "or another Python: rm -r .venv && make PYTHON=python3.13"
        )


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is the first to meet an older one)
        sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.13")
    if sys.argv[1:] == ["install"]:
        install()
        return
    if not (BIN / "pip").exists():
        subprocess.run([sys.executable, "-m", "venv", ".venv"], check=True)
    # An earlier .venv may hold another Python than this one, and it is that one which counts.
    sys.exit(subprocess.run([PYTHON, __file__, "install"]).returncode)


if __name__ == "__main__":
    main()
