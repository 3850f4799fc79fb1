"""The `odds` command: running, saving, checking and sweeping notebooks."""

import sys

# nbformat imports jsonschema, which imports this optional checker of web addresses wherever
# JupyterLab has installed it. That takes a quarter of a whole run, and no notebook needs it.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


class RunError(RuntimeError):
    """A run that failed for some reason other than bad input."""
