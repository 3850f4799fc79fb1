"""What was found, in sentences. Nothing within its margin is called a gain or a loss."""

from collections.abc import Mapping, Sequence

from analysis.core.chance import Estimate
from analysis.report.words import count, listing, number, pct, plain, spans
from studies.deck_goals.lands import COLOUR_NAMES
from studies.deck_lists.deck import name_key
from studies.deck_turns.best import value_of
from studies.deck_turns.question import Question
from studies.deck_turns.report import hands, variants, words
from studies.deck_turns.report.colours import Colours, Share, Sources
from studies.deck_turns.report.compare import ROUNDING, Change, Compared, is_simulated, leaders

RARE = 0.002  # a smaller share of simulated hands says too little about its chance
SLIGHT = 0.001  # a smaller gain is not worth advising


def with_margin(chance: float | Estimate) -> str:
    if not isinstance(chance, Estimate):
        return f"{pct(chance)} (exact)"
    low, high = chance.interval
    return f"{pct(chance.value)} ± {number(max(0.1, 50 * (high - low)))}"


def share_words(share: Share) -> str:
    return pct(share.value) + f" ± {number(max(0.1, 100 * share.margin))}" * bool(share.margin)


def change_words(change: Change) -> str:
    """In percentage points, for a table."""
    if not change.margin:
        return number(100 * change.size, 2, signed=True)
    both = f"{number(100 * change.size, 2, signed=True)} ± {number(100 * change.margin, 2)}"
    return both if change.is_clear else f"{both}: too close to call"


def _points(change: Change) -> str:
    margin = f" ± {number(100 * change.margin, 2)}" * bool(change.margin)
    return f"{number(100 * abs(change.size), 2)}{margin} points"


def answer_words(question: Question, best: float | Estimate, unplayed: float | Estimate) -> str:
    """Markdown: the chance, and all that it assumes."""
    against = f", against {pct(value_of(unplayed))} with no card played"
    if not any(effect.acts for effect in question.effects):
        against = ""
    elif not isinstance(best, Estimate) and abs(best - value_of(unplayed)) < ROUNDING:
        against = ", and playing cards adds nothing"
    when = "This turn" if question.game.one_turn else f"On turn {question.turn}"
    player = "best play"
    if isinstance(best, Estimate):
        player = f"[a simulated player](#The-simulated-player), over {count(best.trials, 'game')},"
    found = f"{when}, {player} meets it **{with_margin(best)}** of the time{against}."
    assumed = f"That assumes {plain(words.start_words(question))}."
    free = [at for at, effect in enumerate(question.effects) if effect.acts and not effect.cost]
    if free and question.budget != 0:
        assumed += f" Played for free: {plain(words.names(question, free))}."
    if question.game.sums_when_played and (unpriced := _counted_unplayed(question)):
        assumed += f" Counted without being played: {plain(words.names(question, unpriced))}."
    return f"The goal is {plain(words.aim_words(question))}. {found} {assumed}"


def _counted_unplayed(question: Question) -> set[int]:
    """The cards of a sum that have no cost, though the game does not know them for such."""
    own = {name_key(card) for worths in question.game.values.values() for card in worths}
    summed = {place for worths in (question.goal.sums or {}).values() for place in worths}
    known = {at for at in summed if name_key(question.deck.cards[at].name) in own}
    return {place for place in summed - known if not question.effects[place].earns}


def other_seat_words(rows: Mapping[str, Compared]) -> str:
    """The seats that the question does not assume."""
    others = {seat: with_margin(row.chance) for seat, row in rows.items() if not row.is_as_asked}
    return " ".join(f"{seat}: {p.removesuffix(' (exact)')}." for seat, p in others.items())


def colour_words(colours: Colours) -> str:
    if colours.p_with_every_colour < ROUNDING:
        return "The goal would be missed even if every land made every colour."
    return (
        f"If every land made every colour, it would be {pct(colours.p_with_every_colour)}. So the "
        f"colours are there **{share_words(colours.share)}** of the time."
    )


def sources_words(sources: Sources) -> str:
    """In plain text, the fewest sources of a colour that reach Karsten's threshold."""
    lands, fewest = f"{COLOUR_NAMES[sources.colour]} source", sources.fewest
    wanted = f"Karsten's {pct(sources.wanted, 0)}"
    if fewest is None:
        top = max(sources.shares, key=lambda n: round(sources.shares[n].value, 9))
        most = share_words(sources.shares[top])
        return f"No number of {lands}s reaches {wanted}: {top} come nearest, at {most}"
    near = [sources.shares[n] for n in (fewest - 1, fewest) if n in sources.shares]
    about = "about " * any(abs(one.value - sources.wanted) < one.margin for one in near)
    return f"To reach {wanted} takes {about}{count(fewest, lands)}; the deck has {sources.now}"


def trade_words(question: Question, sources: Sources) -> str:
    gaining = variants.name_for(question, sources.gaining)
    return f"Here {gaining} takes the place of {words.names(question, sources.giving_way)}."


def verdict(question: Question, group: hands.HandGroup, is_exact: bool) -> str:
    """What to do with a group of hands, and their chance if kept."""
    choice = "keep" if group.kept >= 0.5 else "swap" if question.mulligan == "swap" else "mulligan"
    mostly = "mostly " * (ROUNDING < group.kept < 1 - ROUNDING)
    return mostly + choice + f" ({pct(group.p_goal, 0)})" * (is_exact or group.share > RARE)


def keep_words(question: Question, keeping: hands.Keeping) -> str:
    """Markdown: every group of hands that the table keeps, or the cards to keep in a swap."""
    share = sum(group.share * group.kept for group in keeping.groups)
    if question.mulligan == "swap":
        if share > 1 - ROUNDING:
            return "No swap of the opening hand helps."
        if not (names := [plain(question.deck.cards[place].name) for place in keeping.cards]):
            return "As a rule, swap the whole opening hand."
        return f"From the opening hand, as a rule, keep {listing(names)}, and swap the rest."
    start = "At first" if question.mulligans else "Given a mulligan"
    if question.keep:
        start = "To do best without your rule"
    if share > 1 - ROUNDING:
        return f"{start}, keep every opening hand."
    kept = [group for group in keeping.groups if group.kept >= 0.5]
    how_many = f"{start}, keep {pct(share, 0)} of hands"
    if not kept:
        return f"{how_many}. No group in the table below is kept as a rule."
    is_most = sum(group.share * group.kept for group in kept) > share / 2
    return f"{how_many}, {'mostly' if is_most else 'such as'} these:\n{_listed(kept, keeping)}"


def _listed(groups: Sequence[hands.HandGroup], keeping: hands.Keeping) -> str:
    """Markdown: a line for all the columns in which the same rows are among some groups."""
    by_rows: dict[str, list[int]] = {}
    for column in sorted({group.column for group in groups}):
        rows = [group.row for group in groups if group.column == column]
        by_rows.setdefault(spans(rows), []).append(column)
    row_name, column_name = map(plain, keeping.headings.values())
    has_columns = len({group.column for group in keeping.groups}) > 1
    return "".join(
        f"\n- {row_name}: **{rows}**"
        + f"; {column_name.lower()}: **{spans(columns)}**" * has_columns
        for rows, columns in by_rows.items()
    )


def rule_words(question: Question, rows: Mapping[str, Compared]) -> str:
    """Markdown on what a rule for keeping loses; empty where there is no rule to try."""
    if variants.BY_RULE not in rows:
        return ""
    loss = rows[variants.BEST_HANDS].over(rows[variants.BY_RULE])
    loses = "cannot be told from" if loss.margin else "loses nothing against"
    if loss.is_clear:
        loses = f"{'loses' if loss.is_gain else 'gains'} **{_points(loss)}** against"
    keep = variants.mulligans(question)[variants.BY_RULE].keep
    assert keep
    rule = plain(words.target_words(question, keep))
    return f"The rule is to keep a hand with {rule}. It {loses} choosing hand by hand."


def one_more_label(question: Question, places: Sequence[int]) -> str:
    """In plain text. Where the format forbids a copy, it has to be another card."""
    allowed = [place for place in places if variants.may_add(question, place)]
    label = variants.name_for(question, allowed or places[:1])
    if not allowed:
        label = f"card like {label}"
    if out := variants.lands_giving_way(question, places):
        label += f" in place of {variants.name_for(question, out)}"
    return label


def one_more_words(question: Question, rows: Mapping[tuple[int, ...], Compared]) -> str:
    """Markdown on which card to add, of those that the format allows and every game has."""
    seldom, cards = set(map(name_key, question.game.seldom)), question.deck.cards

    def is_to_be_had(place: int) -> bool:
        is_on_sale = cards[place].copies or name_key(cards[place].name) not in seldom
        return bool(is_on_sale) and variants.may_add(question, place)

    allowed = {places: row for places, row in rows.items() if any(map(is_to_be_had, places))}
    if not allowed:
        return ""
    is_limited = not all(variants.may_add(question, at) for places in rows for at in places)
    gains = {places: row for places, row in allowed.items() if row.change.is_gain}
    helping = {places: row for places, row in gains.items() if row.change.size >= SLIGHT}
    if not helping:
        how = " by a tenth of a point" if gains else " clearly" * is_simulated(allowed)
        return f"No {'legal' if is_limited else 'extra'} copy helps{how}."
    best = leaders(helping)
    gain = max(row.change for row in helping.values())
    labels = listing((plain(one_more_label(question, places)) for places in best), "or")
    is_for_a_land = all(variants.lands_giving_way(question, places) for places in best)
    how = f", {words.extra_copy_words(question)}," * (not is_for_a_land)
    return f"One more {labels}{how} helps most{' of any legal copy' * is_limited}: {_points(gain)}."


def curve_words(name: str, rows: Mapping[int, Compared]) -> str:
    """What the chance does over some counts of a card, in plain text. An edge is never the best."""
    fewest, most, level = min(rows), max(rows), sorted(leaders(rows))
    if len(rows) == 1:
        return f"No other count of {name} could be tried"
    if level == [most]:
        return f"The chance is still rising at {most} × {name}, the most tried"
    if len(level) > 1 and is_simulated(rows):
        if len(level) == len(rows):
            return f"The counts of {name} tried are too close to call"
        return f"{listing(level, 'or')} × {name} does best; those are too close to call"
    if len(level) == len(rows):
        return f"The count of {name} makes no difference"
    if most in level:
        return f"The chance levels off from {level[0]} × {name}"
    if fewest in level:
        return f"The chance is lower with more than {level[-1]} × {name}"
    return f"Of the counts tried, {level[0]} × {name} is best, at {pct(rows[level[0]].p_goal)}"
