"""One seat's re-roll card as a picture, for notebooks that show it so."""

from dataclasses import replace

from analysis.report.cards import crew
from analysis.report.cards.paper import as_chart
from analysis.report.chart import Chart
from analysis.ship_captain_crew.strategy.to_win import Round


def reroll_card(table: Round, reroll: str, seat: int, limit: int, plans: crew.Plans) -> Chart:
    scope = crew.fitting(table, seats=1)
    card = crew.content(table, limit, {seat: plans}, scope, unfolded=seat)
    card = replace(card, title=f"Re-roll card for seat {seat} of {table.players}, playing to win")
    shows = "A printable table of which cargo dice to keep, by cargo, rolls left and score to beat"
    return as_chart("reroll_card", shows, card, crew.rows(plans))
