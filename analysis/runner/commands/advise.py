"""`odds advise`"""

from argparse import Namespace

from analysis.runner.advise import advice
from analysis.runner.flags import settings


def main(args: Namespace) -> int:
    print(advice(args, settings(args)))
    return 0
