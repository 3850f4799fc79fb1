"""The Zilch strategy card as a picture, for notebooks that show it so."""

from collections.abc import Sequence

from analysis.report.cards import zilch
from analysis.report.cards.paper import as_chart
from analysis.report.chart import Chart
from analysis.zilch import Rules
from analysis.zilch.scoring import Keep
from analysis.zilch.turn.card import Card


def strategy_card(
    rules: Rules,
    card: Card,
    best: float,
    earned: float,
    example: Sequence[Keep],
    roll: Sequence[int],
) -> Chart:
    content = zilch.content(rules, card, best, earned, example, roll)
    shows = "A printable card with a banking total and a bonus for each number of dice left"
    return as_chart("strategy_card", shows, content, zilch.rows(card))
