"""`odds list`"""

import json
from argparse import Namespace

from analysis.runner import catalog
from analysis.runner.commands import setup
from analysis.runner.flags import warn


def main(args: Namespace) -> int:
    if not args.name:
        for name in catalog.entries():
            print(f"{name:<28}{catalog.load(name).title}")
        return 0
    notebook = setup.load(args.name)
    warn(notebook.notices)
    print(notebook.title, end="\n\n")
    for name, parameter in notebook.parameters.items():
        print(f"{name:<18}{json.dumps(parameter.default, default=str):<11} {parameter.meaning}")
    if not notebook.parameters:
        print("It has no parameters.")
    return 0
