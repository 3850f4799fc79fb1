"""Files that a notebook hands over, such as a card or an adviser."""

import base64
import hashlib
from pathlib import Path

from IPython.display import display

from analysis.core.errors import InputError, quoted, suggest
from analysis.report.notebook import METADATA_KEY

_attached: dict[str, bytes] = {}


def attach(name: str, content: bytes, description: str, published_in: str = "") -> None:
    """Hand over a file for `odds run` to save beside the report, and say what it is.

    `published_in` is the bundled notebook whose folder of figures holds one at the defaults.
    """
    _attached[name] = content
    text = f'{description} To keep it, run `at_the_table.save("{name}")`, or use `odds run`.'
    if published_in:
        text += f" Here is [the one for the default settings](../figures/{published_in}/{name})."
    # A PDF's bytes differ between builds of matplotlib, so only other files get a digest for nbval.
    digest = "" if name.endswith(".pdf") else hashlib.sha256(content).hexdigest()[:12]
    shown = {
        "text/markdown": text,
        "text/plain": f"<File {name} {digest}>",
    }
    stored = {
        "file": name,
        "description": description,
        "base64": base64.b64encode(content).decode(),
    }
    display(shown, metadata={METADATA_KEY: stored}, raw=True)


def save(name: str) -> Path:
    """Write a file that the notebook has attached into the working folder, and say where."""
    if name not in _attached:
        raise InputError(f"No cell has made {quoted(name)} yet. {suggest(name, _attached)}")
    Path(name).write_bytes(_attached[name])
    return Path(name).resolve()
