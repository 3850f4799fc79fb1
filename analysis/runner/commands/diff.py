"""`odds diff`"""

from argparse import Namespace

from analysis.runner import differences
from analysis.runner.saved_run import read_run


def main(args: Namespace) -> int:
    one, other = map(read_run, args.runs)
    found = differences.Differences()
    differences.compare_parameters(one, other, found)
    differences.compare_inputs(one, other, found)
    differences.compare_results(one, other, found, same_code=False)
    differences.compare_code(one, other, found)
    differences.compare_versions(one, other, found)
    verdict = "The runs differ." if found else "The runs agree in all that both recorded."
    print(f"{one.folder} -> {other.folder}\n{found}{verdict}")
    return 1 if found else 0
