"""`odds copy`"""

import shlex
from argparse import Namespace

from analysis.core.errors import InputError
from analysis.core.saving import write_file
from analysis.runner import catalog
from analysis.runner.flags import warn


def main(args: Namespace) -> int:
    catalog.require_bundled(args.name)
    source = catalog.notebook_path(args.name)
    target = args.to / source.name if args.to.is_dir() else args.to
    if target.suffix != ".ipynb":
        target = target.with_name(f"{target.name}.ipynb")
    if target.exists():
        raise InputError(f"{target} already exists. Give another name for the copy.")
    notebook = catalog.load(args.name)
    warn(notebook.notices)
    # The outputs of a notebook that was saved with edits may belong to any trial, so they go.
    write_file(target, notebook.unexecuted if notebook.notices else source.read_bytes())
    print(f"Edit {target}, then: odds run {shlex.quote(str(target))}")
    return 0
