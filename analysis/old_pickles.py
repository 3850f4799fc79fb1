"""A pickle names the module of each of its classes. This finds those that have since moved."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

MOVED = {
    "analysis.core.estimate": "analysis.core.chance",
    "analysis.draw_two.decks.goals": "studies.deck_goals.goals",
    "analysis.draw_two.decks.needs": "studies.deck_goals.needs",
    "analysis.draw_two.decks.stages": "studies.deck_goals.goals",
    "analysis.draw_two.decks.turns.best": "studies.deck_turns.best",
    "analysis.draw_two.decks.turns.effects": "studies.deck_turns.effects",
    "analysis.draw_two.decks.turns.games": "studies.deck_turns.games",
    "analysis.draw_two.decks.turns.question": "studies.deck_turns.question",
    "analysis.draw_two.exact": "analysis.draw_two",
    "analysis.draw_two.lists.deck": "studies.deck_lists.deck",
    "analysis.ship_captain_crew.strategy.cargo_play": "studies.crew_strategy.cargo_play",
    "analysis.ship_captain_crew.strategy.for_points": "studies.crew_strategy.cargo_play",
    "analysis.ship_captain_crew.strategy.seats": "studies.crew_strategy.to_win",
    "analysis.ship_captain_crew.strategy.to_win": "studies.crew_strategy.to_win",
    "analysis.zilch.game.match": "studies.zilch_game.two.match",
    "analysis.zilch.game.race": "studies.zilch_game.race.racer",
    "analysis.zilch.game.three": "studies.zilch_game.three.game",
    "analysis.zilch.scoring": "studies.shared.keeps",
    "analysis.zilch.turn.capped": "studies.zilch_turn.capped",
    "analysis.zilch.turn.long_run": "studies.zilch_turn.solve",
    "analysis.zilch.turn.outcome": "studies.zilch_turn.outcome",
    "analysis.zilch.turn.solve": "studies.zilch_turn.solve",
}


def _find_class(home: str, name: str) -> Any:
    if not name[0].isupper():
        raise AttributeError(name)
    return getattr(import_module(home), name)


def register() -> None:
    """Stand a module in for each that is gone. It offers classes only, and imports when asked."""
    for old, home in MOVED.items():
        sys.modules[old] = ModuleType(old)
        vars(sys.modules[old])["__getattr__"] = partial(_find_class, home)
        package = old.rpartition(".")[0]
        if package.count(".") > 1:  # gone too, and Python looks for it first
            sys.modules[package] = ModuleType(package)
