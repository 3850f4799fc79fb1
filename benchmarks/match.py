"""The two-player game of Zilch"""

import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

import numba
import numpy as np

from analysis import zilch
from analysis.core.chance import Floats
from benchmarks import scalar_match
from benchmarks.measure import Process, faster, heavier, longer, process, timed
from studies import zilch_game

UNLIKE = ["heavenly_kingdom", "odd", "devils_head", "lucky", "pie", "fair"]
SOLVE = """
from analysis.zilch import load_rules
from studies.zilch_game import solve_match
solve_match(load_rules(target={}))
"""


def solve(name: str, target: int, **changes: object) -> Floats:
    return zilch_game.solve_match(zilch.load_rules(name, target=target, **changes)).wins


def family_rules(plain: Process) -> Iterator[str]:
    for name, setting, value, baseline in [
        ("article", "add_to_triples", True, "the same without"),
        ("retail", "add_to_triples", True, "the same without"),
        ("retail", "ending", "equal_turns", "its final round"),
    ]:
        without = timed(partial(solve, name, 10_000), repeats=2)
        changed = timed(partial(solve, name, 10_000, **{setting: value}), repeats=2)
        case = f"`{name}` to 10,000 with `{setting if value is True else value}`"
        yield longer(case, changed.seconds, baseline, without.seconds)
    both = "10_000, name_or_path='retail', add_to_triples=True, ending='equal_turns'"
    run = process(sys.executable, "-c", SOLVE.format(both))
    yield heavier("`retail` to 10,000 with both", run, "a cached solve to 500", plain)


def taking_over(plain: Process) -> Iterator[str]:
    short, rules = (zilch.load_rules("basic", target=n, take_over=True) for n in (500, 10_000))
    zilch_game.solve_match(short)  # compile both before timing either
    scalar_match.solve(short)
    ours = timed(lambda: zilch_game.solve_match(rules).wins, repeats=3, clock=time.process_time)
    scalar = timed(partial(scalar_match.solve, rules), repeats=1, clock=time.process_time)
    assert np.abs(ours.result - scalar.result).max() < 1e-9
    case = "`basic` to 10,000 with `take_over`, in CPU time"
    yield faster(case, ours.seconds, "a scalar solver", scalar.seconds)
    for case, more in ("Its memory", ""), ("The same with `equal_turns`", ", ending='equal_turns'"):
        settings = f"10_000, name_or_path='basic', take_over=True{more}"
        run = process(sys.executable, "-c", SOLVE.format(settings))
        yield heavier(case, run, "a cached solve to 500", plain)


def rows() -> Iterator[str]:
    solve("article", 500)  # compile both before timing either
    scalar_match.solve(zilch.load_rules("article", target=500))
    ours = timed(partial(solve, "article", 10_000), repeats=9)
    scalar = timed(lambda: scalar_match.solve(zilch.load_rules("article")), repeats=1)
    assert np.abs(ours.result - scalar.result).max() < 1e-9
    yield faster("`article` to 10,000", ours.seconds, "a scalar solver", scalar.seconds)

    threads = numba.get_num_threads()
    numba.set_num_threads(1)
    alone = timed(partial(solve, "article", 10_000))
    numba.set_num_threads(threads)
    assert np.array_equal(alone.result, ours.result)
    yield faster("The same on one thread", alone.seconds, "a scalar solver", scalar.seconds)

    for name, target in ("retail", 10_000), *(("article", n) for n in (2_000, 5_000, 20_000)):
        other = timed(partial(solve, name, target), repeats=3)
        yield longer(f"`{name}` to {target:,}", other.seconds, "the first row", ours.seconds)

    unlike = zilch.load_rules("kingdom_come", dice_set=UNLIKE)
    theirs = ["heavenly_kingdom", "heavenly_kingdom", "odd", "fair", "fair", "fair"]
    duel = timed(lambda: zilch_game.solve_match(unlike, theirs), repeats=2)
    case = "A duel to 4,000: six unlike dice against three kinds"
    yield longer(case, duel.seconds, "the first row", ours.seconds)

    with tempfile.TemporaryDirectory() as empty:
        env = {"NUMBA_CACHE_DIR": empty}
        cold, warm = (process(sys.executable, "-c", SOLVE.format(500), env=env) for _ in range(2))
    compiling = cold.seconds - warm.seconds
    yield longer("Compiling, once", compiling, "a start from the cache", warm.seconds)
    with tempfile.TemporaryDirectory() as empty:
        whole = process(sys.executable, "-c", SOLVE.format(10_000), env={"NUMBA_CACHE_DIR": empty})
    yield heavier("Compiling and solving to 10,000", whole, "a cached solve to 500", warm)
    yield from family_rules(warm)
    yield from taking_over(warm)
