"""Dice of different kinds"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from analysis import zilch
from benchmarks import plain_dice
from benchmarks.measure import ODDS, faster, heavier, longer, process, timed
from studies import zilch_game, zilch_turn
from studies.zilch_game.bag.sets import screen, sets_from
from studies.zilch_turn.solve import Turn

UNLIKE = ["heavenly_kingdom", "odd", "devils_head", "lucky", "pie", "fair"]
TWELVE = [*UNLIKE[:5], "weighted", "favourable", "painted", "arankas", "monks", "strip", "greasy"]


def solve() -> Turn:
    return zilch_turn.solve_turn(zilch.load_rules("kingdom_come", dice_set=UNLIKE))


def rows() -> Iterator[str]:
    ours = timed(solve)
    turn, fair = ours.result, zilch.load_rules("kingdom_come")
    plain = timed(lambda: plain_dice.expected_points(turn.rules, turn.cutoff), repeats=1)
    assert abs(plain.result - turn.expected_points) < 1e-8
    yield faster("Six unlike dice, rules to policy", ours.seconds, "plain numpy", plain.seconds)

    sets = sets_from(fair, dict.fromkeys(TWELVE, 1))
    screened = timed(lambda: screen(fair, sets), repeats=1)
    one = timed(lambda: zilch_turn.solve_capped_turn(turn.rules), repeats=3)
    assert abs(screened.result[tuple(sorted(UNLIKE))] - one.result.points_up_to_target) < 1e-8
    case = f"The {len(sets):,} sets of twelve different dice, screened"
    yield longer(case, screened.seconds, "one such set alone", one.seconds)

    leaders = [fair.changed(dice_set=names) for names in list(screened.result)[:3]]
    duels = timed(lambda: [zilch_game.solve_match(one, ["fair"] * 6) for one in leaders], repeats=1)
    case, search = "The same, and the three leaders' games", screened.seconds + duels.seconds
    yield longer(case, search, "the plain solve of one set", plain.seconds)

    with tempfile.TemporaryDirectory() as out:
        run = process(ODDS, "run", "zilch_dice", "-p", "bag", ",".join(TWELVE), "--out", out)
        saved = json.loads(Path(out, "zilch_dice", "results.json").read_bytes())
    assert saved["results"]["sets_screened"] == len(sets)
    bare = process(
        sys.executable, "-c", "import studies.zilch_game.engine.kernels, pandas, matplotlib"
    )
    case = "The whole of `odds run zilch_dice` on that bag"
    yield longer(case, run.seconds, "the plain solve of one set", plain.seconds)
    yield heavier("Its memory", run, "importing the libraries", bare)
