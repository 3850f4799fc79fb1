"""Slow, obvious Zilch, sharing nothing with the package but the table of combinations."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import inf, prod

from hypothesis import assume
from hypothesis import strategies as st

from analysis import zilch as package
from analysis.core.errors import InputError
from analysis.zilch import Rules
from studies.shared.keeps import keeps as offered
from studies.zilch_turn.horizon import horizon


def whole_set(rules):
    """A pool is named by its dice. With identical dice, it is just their number."""
    return tuple(sorted(rules.dice_set)) if rules.mixed else rules.dice


def all_pools(rules):
    if not rules.mixed:
        return range(1, rules.dice + 1)
    sizes = range(1, rules.dice + 1)
    return sorted({pool for size in sizes for pool in combinations(whole_set(rules), size)})


def die_of(rules, name):
    """The weights and wild faces of a die, straight from the settings."""
    name = name or (rules.dice_set and rules.dice_set[0])
    if name in rules.die:
        return rules.die[name].weights or rules.weights, rules.die[name].wild
    return rules.weights, rules.wild


def best_split(rules, faces):
    """The most points from splitting all of `faces`, None for a wild, into combinations."""
    table = _table(rules)

    def worth(group):
        real = Counter(face for face in group if face)
        fits = [dice for dice in table if len(dice) == len(group) and not real - Counter(dice)]
        return max((table[dice] for dice in fits if real), default=None)

    if not faces:
        return 0
    found = []
    for size in range(len(faces)):
        for others in combinations(range(1, len(faces)), size):
            points = worth([faces[0], *(faces[at] for at in others)])
            if points is not None:
                rest = tuple(face for at, face in enumerate(faces) if at and at not in others)
                if (more := _best_split(rules, rest)) is not None:
                    found.append(points + more)
    return max(found, default=None)


_table = cache(Rules.combinations)
_best_split = cache(best_split)


def legal_keeps(rules, thrown, names=None):
    """{(points, pool left)} by trying every subset and every split."""
    names = names or [None] * len(thrown)
    faces = [
        None if face in die_of(rules, name)[1] else face
        for face, name in zip(thrown, names, strict=True)
    ]
    found = set()
    for size in range(1, len(thrown) + 1):
        for kept in combinations(range(len(thrown)), size):
            if points := _best_split(rules, tuple(faces[at] for at in kept)):
                left = tuple(name for at, name in enumerate(names) if at not in kept)
                found.add((points, (left if rules.mixed else len(left)) or whole_set(rules)))
    if not found and len(thrown) == rules.dice and rules.score.get("nothing"):
        return {(rules.score["nothing"], whole_set(rules))}
    return found


@cache
def all_throws(rules, pool):
    """{keeps: chance}, from every ordered throw."""
    names = pool if rules.mixed else [None] * pool
    loads = [die_of(rules, name)[0] for name in names]
    found = Counter()
    for thrown in product(*(range(1, len(weights) + 1) for weights in loads)):
        chance = prod(
            weights[face - 1] / sum(weights) for face, weights in zip(thrown, loads, strict=True)
        )
        found[frozenset(legal_keeps(rules, thrown, names))] += chance
    return found


def roll_values(rules, bank, zilch, least, top):
    """{(pool, total): the worth of rolling}, for a turn that must be banked from `top`."""
    rolling = {}

    def worth(pool, total):
        if total >= top:
            return bank(total)
        if total < least or (rules.forced_hot_dice and pool == whole_set(rules)):
            return rolling[pool, total]
        return max(bank(total), rolling[pool, total])

    for total in reversed(range(0, top, rules.unit)):
        for pool in all_pools(rules):
            rolling[pool, total] = sum(
                chance * max((worth(left, total + points) for points, left in keeps), default=zilch)
                for keeps, chance in all_throws(rules, pool).items()
            )
    return rolling


def turn_values(rules, top, zilch=0):
    return roll_values(rules, lambda total: total, zilch, rules.min_bank, top)


def adding_values(rules, zilch=0):
    """The worth of rolling (dice by name, open sets, total), for points up to the target."""
    everything, top = rules.pool(rules.dice), max(rules.target, rules.min_bank)

    def price(faces, opened):
        total = _best_split(rules, tuple(face for face in faces if face not in opened))
        for face in set(faces) & set(opened):
            before = (face,) * opened.count(face)
            larger = _best_split(rules, before + (face,) * faces.count(face)) or 0
            gain = larger - (_best_split(rules, before) or 0)
            total = total + gain if total is not None and gain > 0 else None
        return total

    @cache
    def offers(names, counted, opened):
        found = set()
        for taken in product([False, True], repeat=len(names)):
            faces = tuple(face for face, kept in zip(counted, taken, strict=True) if kept)
            left = tuple(name for name, kept in zip(names, taken, strict=True) if not kept)
            if points := price(faces, opened):
                joined = [f for f in faces if f and (f in opened or faces.count(f) >= 3)]
                now_open = tuple(sorted([*opened, *joined]))
                found.add((points, left, now_open) if left else (points, everything, ()))
        return frozenset(found)

    @cache
    def throws(names, opened):
        found, dice = Counter(), [die_of(rules, name) for name in names]
        for thrown in product(*(range(1, len(weights) + 1) for weights, _ in dice)):
            shown = list(zip(thrown, dice, names, strict=True))
            chance = prod(weights[face - 1] / sum(weights) for face, (weights, _), _ in shown)
            tidied = sorted((name, face * (face not in wild)) for face, (_, wild), name in shown)
            found[offers(names, tuple(face or None for _, face in tidied), opened)] += chance
        return found

    def worth(names, opened, total):
        if total >= top:
            return rules.target
        banking = min(total, rules.target) if total >= rules.min_bank else -inf
        return max(banking, rolling(names, opened, total))

    @cache
    def rolling(names, opened, total):
        return sum(
            chance * max((worth(*rest, total + points) for points, *rest in keeps), default=zilch)
            for keeps, chance in throws(names, opened).items()
        )

    return rolling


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


@st.composite
def small_sets(draw, longest=150):
    """`small_rules` with loaded and wild dice: mostly mixed, and sometimes all of one kind."""
    rules = draw(small_rules(longest))
    weights = st.lists(st.sampled_from([1, 1, 2, 3, 0]), min_size=2, max_size=rules.sides)
    wild = st.lists(st.integers(1, 2), max_size=1)
    kinds = st.fixed_dictionaries({"weights": weights, "wild": wild})
    names = st.sampled_from(["fair", "one", "two"])
    try:
        rules = rules.changed(
            die={"one": draw(kinds), "two": draw(kinds)},
            dice_set=draw(st.lists(names, min_size=max(2, rules.dice), max_size=4)),
        )
        assume(horizon(rules).steps <= longest)
    except InputError:
        assume(False)
    return rules


@st.composite
def small_adding(draw):
    """Rules with `add_to_triples`, whose larger sets may be worth more, or less, or nothing."""
    dice = draw(st.integers(4, 5))
    keys = st.sampled_from(["1", "2", "12", "111", "333", "2222", "1111", "four_of_a_kind"])
    odd = {"weights": [1, 2, 3], "wild": draw(st.lists(st.integers(1, 3), max_size=1))}
    return Rules(
        weights=[1, 1, 1],
        die={"odd": odd},
        dice_set=draw(st.lists(st.sampled_from(["fair", "odd"]), min_size=dice, max_size=dice)),
        score={"222": 3, "3": 1} | draw(st.dictionaries(keys, st.integers(1, 6), max_size=4)),
        extra_dice=draw(st.sampled_from(["none", "add", "double"])),
        min_bank=draw(st.integers(0, 5)),
        target=draw(st.integers(4, 14)),
        add_to_triples=True,
    )


def best_score(rules, roll):
    """The most for a roll as a person types it, by the article's scorer and by the studies'."""
    best = package.points(rules, package.as_throw(rules, roll))
    assert best == max((keep.points for keep in offered(rules, roll)), default=0)
    return best
