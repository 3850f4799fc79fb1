"""Slow, obvious Zilch, sharing nothing with the package but the table of combinations."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import prod

from hypothesis import assume
from hypothesis import strategies as st

from analysis.core.errors import InputError
from analysis.zilch import Rules
from analysis.zilch.turn.horizon import horizon


def legal_keeps(rules, thrown):
    """{(points, dice left)} by trying every subset and every split."""
    table = rules.combinations()

    def split(dice):
        if not dice:
            return 0
        fits = [faces for faces in table if not Counter(faces) - dice]
        rests = [(table[faces], split(dice - Counter(faces))) for faces in fits]
        return max((points + rest for points, rest in rests if rest is not None), default=None)

    subsets = {kept for size in range(1, len(thrown) + 1) for kept in combinations(thrown, size)}
    scored = [(split(Counter(kept)), len(thrown) - len(kept) or rules.dice) for kept in subsets]
    found = {option for option in scored if option[0]}
    if not found and len(thrown) == rules.dice and rules.score.get("nothing"):
        return {(rules.score["nothing"], rules.dice)}
    return found


@cache
def all_throws(rules, dice):
    """{keeps: chance}, from every ordered throw."""
    found = Counter()
    for thrown in product(range(1, rules.sides + 1), repeat=dice):
        chance = prod(rules.weights[face - 1] / sum(rules.weights) for face in thrown)
        found[frozenset(legal_keeps(rules, thrown))] += chance
    return found


def roll_values(rules, bank, zilch, least, top):
    """{(dice, total): the worth of rolling}, for a turn that must be banked from `top`."""
    rolling = {}

    def worth(dice, total):
        if total >= top:
            return bank(total)
        if total < least or (rules.forced_hot_dice and dice == rules.dice):
            return rolling[dice, total]
        return max(bank(total), rolling[dice, total])

    for total in reversed(range(0, top, rules.unit)):
        for dice in range(1, rules.dice + 1):
            rolling[dice, total] = sum(
                chance * max((worth(left, total + points) for points, left in keeps), default=zilch)
                for keeps, chance in all_throws(rules, dice).items()
            )
    return rolling


def turn_values(rules, top, zilch=0):
    return roll_values(rules, lambda total: total, zilch, rules.min_bank, top)


def win_chances(rules, top):
    """{(my score, their score): chance}, by plain value iteration."""

    def turn(me, bank, zilch):
        least = max(rules.min_bank, 0 if me else rules.opening)
        return roll_values(rules, bank, zilch, least, top)[rules.dice, 0]

    @cache
    def last_turn(me, them):
        return turn(me, lambda total: (me + total > them) + (me + total == them) / 2, 0)

    def banked(me, them):
        if me < rules.target:
            return 1 - wins[them, me]
        return 1 if rules.ending == "first" else 1 - last_turn(them, me)

    scores = range(0, rules.target, rules.unit)
    wins = dict.fromkeys(sorted(product(scores, scores), key=sum, reverse=True), 0.5)
    change = 1
    while change > 1e-12:
        change = 0
        for me, them in wins:
            new = turn(
                me, lambda total, me=me, them=them: banked(me + total, them), 1 - wins[them, me]
            )
            change, wins[me, them] = max(change, abs(new - wins[me, them])), new
    return wins


@st.composite
def small_rules(draw, longest=150, most_dice=4):
    """Rules whose turn is over, to the solver's tolerance, within `longest` steps."""
    dice, sides, unit = (
        draw(st.integers(1, most_dice)),
        draw(st.integers(2, 5)),
        draw(st.sampled_from([1, 7, 50])),
    )
    faces = st.lists(st.integers(1, sides), min_size=1, max_size=min(3, dice))
    keys = faces.map(lambda dice: "".join(map(str, sorted(dice)))) | st.just("nothing")
    score = draw(st.dictionaries(keys, st.integers(1, 3).map(unit.__mul__), min_size=1, max_size=4))
    try:
        rules = Rules(
            dice=dice,
            weights=draw(
                st.lists(st.sampled_from([1, 1, 2, 0.5, 0]), min_size=sides, max_size=sides)
            ),
            score=score,
            min_bank=draw(st.integers(0, 3 * unit)),
            opening=draw(st.integers(0, 4 * unit)),
            target=draw(st.integers(1, 4 * unit)),
            ending=draw(st.sampled_from(["first", "final_round"])),
            forced_hot_dice=draw(st.booleans()),
        )
        assume(horizon(rules).steps <= longest)
    except InputError:
        assume(False)
    return rules
