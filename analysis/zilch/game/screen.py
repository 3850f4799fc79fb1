"""One turn for each of very many sets of dice, a set in each lane."""

import numpy as np

from analysis.core.estimate import Floats
from analysis.zilch.game.maxima import share_maxima
from analysis.zilch.rules import Rules
from analysis.zilch.turn.capped import capped_prizes
from analysis.zilch.turn.pools import Menus, Pools


def points_up_to_target(rules: Rules, menus: Menus) -> Floats:
    """[set]: what `solve_capped_turn` gives, for menus whose chances have a last axis of sets."""
    from analysis.zilch.game import kernels, lanes, wavefront

    sets, prizes = menus.chance.shape[1], capped_prizes(rules)
    top, table = len(prizes) - 1, Pools(rules, menus)
    banking = prizes.take(np.arange(top + menus.longest), mode="clip")
    banking[1 : rules.steps_to(rules.min_bank)] = kernels.BARRED
    nodes, escape = share_maxima(menus), table.escapes

    def solve(first: int) -> Floats:
        some = np.arange(first, first + kernels.LANES).clip(max=sets - 1)
        chances = menus.chance.take(some, axis=1), menus.zilch.take(some, axis=1), escape[some]
        dice = lanes.lay_out(table, nodes, *chances)
        in_lanes, work = lanes.room(dice, top)
        in_lanes[:] = banking[:, None]
        kernels.sweep(dice, in_lanes, top, work)
        return work[0].copy()

    with wavefront.threads() as pool:
        return np.concatenate(list(pool.map(solve, range(0, sets, kernels.LANES))))[:sets]
