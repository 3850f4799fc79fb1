"""Twenty ordinary questions for `draw_two_turns`, across the six games."""

from typing import Any

from studies.deck_lists import Card, Deck

EFFECTS: dict[str, dict[str, Any]] = {
    "Peek": {"cost": 1, "draws": 1},
    "Glance": {"cost": 1, "looks": 2, "draws": 1},
    "Ponder": {"cost": 1, "looks": 3, "draws": 1},
    "Delve": {"cost": 2, "looks": 4, "draws": 1},
    "Whisper": {"cost": 2, "draws": 2},
    "Study": {"cost": 3, "draws": 2},
    "Tome": {"cost": 4, "draws": 3},
    "Summons": {"cost": 2, "finds": ["A", "B"]},
    "Quest": {"cost": 3, "finds": "A"},
    "Flare": {"cost": 1, "gives": 3},
    "Spark": {"cost": 0, "gives": 1},
    "Elf": {"cost": 1, "adds": 1},
    "Rock": {"cost": 2, "gives": 1, "adds": 1},
    "Ring": {"cost": 1, "gives": 2, "adds": 2},
    "Professor": {"cost": 1, "draws": 3},
    "Mentor": {"cost": 1, "finds": ["A", "B"]},
    "Ball": {"cost": 0, "finds": "A"},
    "Shoes": {"cost": 0, "looks": 2, "draws": 1},
    "Bike": {"cost": 0, "draws": 1},
    "Pot": {"cost": 0, "draws": 2},
    "Duality": {"cost": 0, "looks": 3, "draws": 1},
    "Village": {"cost": 1, "gives": 2, "draws": 1},
    "Smithy": {"cost": 1, "draws": 3},
    "Laboratory": {"cost": 1, "gives": 1, "draws": 2},
    "Moat": {"cost": 1, "draws": 2},
}
PAIR = {"A": 1, "B": 1}

# Each has its game, the size of its deck, the cards that play a part, and its other settings.
QUESTIONS: list[tuple[str, int, str, dict[str, Any]]] = [
    ("magic", 60, "4 A, 4 B, 22 Land, 4 Peek, 4 Study", {"goal": PAIR | {"Land": 3}, "turn": 4, "mulligans": 2}),
    ("magic", 60, "4 A, 4 B, 22 Land, 4 Glance, 4 Study, 4 Flare", {"goal": PAIR | {"Land": 4}, "turn": 5}),
    ("magic", 60, "4 A, 4 B, 20 Land, 4 Ponder, 3 Summons", {"goal": PAIR, "turn": 3, "mulligans": 2}),
    ("magic", 40, "2 A, 17 Land, 2 Peek, 2 Study", {"goal": {"A": 1, "Land": "4-7"}, "turn": 6, "mulligans": 1}),
    ("magic", 60, "4 A, 4 B, 22 Land, 4 Peek, 4 Ponder, 4 Delve, 2 Summons, 2 Tome", {"goal": PAIR | {"Land": 4}, "turn": 6, "mulligans": 2}),
    ("magic", 60, "4 A, 22 Land, 8 Elf, 4 Peek", {"goal": {"A": 1}, "to_spend": 4, "turn": 3, "mulligans": 1}),
    ("commander", 99, "36 Land, 10 Rock, 1 Ring", {"to_spend": 5, "turn": 4, "mulligans": 2}),
    ("commander", 99, "3 A, 3 B, 37 Land, 4 Peek, 3 Study, 2 Summons", {"goal": PAIR | {"Land": 4}, "turn": 5, "mulligans": 1}),
    ("commander", 99, "1 A, 1 B, 36 Land, 4 Peek, 3 Ponder, 4 Whisper, 3 Tome, 4 Summons, 1 Flare", {"goal": PAIR, "turn": 8, "mulligans": 2}),
    ("commander", 99, "35 Land, 4 Elf, 8 Rock, 1 Ring, 5 Whisper, 3 Ponder", {"to_spend": 7, "turn": 5, "mulligans": 1}),
    ("pokemon", 60, "3 A, 3 B, 12 Basic, 4 Professor, 4 Ball", {"goal": PAIR, "turn": 3}),
    ("pokemon", 60, "3 A, 3 B, 10 Basic, 4 Professor, 2 Mentor, 4 Ball, 4 Shoes, 4 Bike", {"goal": {"A": 2, "B": 2}, "turn": 4}),
    ("pokemon", 60, "2 A, 4 B, 10 Basic, 8 Professor, 4 Bike", {"goal": {"A": 1, "B": 2}, "turn": 4}),
    ("yugioh", 40, "3 A, 3 B, 3 Pot, 3 Ball", {"goal": PAIR, "turn": 3}),
    ("yugioh", 40, "2 A, 3 B, 2 Dud, 2 Pot, 3 Bike, 3 Duality, 1 Ball", {"goal": PAIR | {"Dud": "none"}, "turn": 3}),
    ("hearthstone", 40, "2 A, 2 B, 4 Peek, 4 Study", {"goal": PAIR, "turn": 7}),
    ("hearthstone", 40, "2 A, 2 B, 2 Ponder, 4 Peek, 2 Study, 2 Quest, 2 Spark", {"goal": PAIR, "turn": 8}),
    ("hearthstone", 40, "2 A, 2 B, 2 Ponder, 2 Tome", {"goal": PAIR, "turn": 5}),
    ("dominion", 40, "7 Copper, 8 Silver, 5 Gold, 5 Village, 5 Smithy", {"goal": {"Coins": 8}}),
    ("dominion", 45, "7 Copper, 6 Silver, 4 Gold, 6 Village, 4 Smithy, 5 Laboratory, 2 Moat", {"goal": {"Coins": 16}}),
]  # fmt: skip


def asked(number: int) -> tuple[Deck, dict[str, Any]]:
    """The deck and the settings of one question."""
    game, size, listed, settings = QUESTIONS[number]
    cards = [Card(name, int(copies)) for copies, name in map(str.split, listed.split(", "))]
    cards.append(Card("Other", size - sum(card.copies for card in cards)))
    effects = {card.name: EFFECTS[card.name] for card in cards if card.name in EFFECTS}
    return Deck(tuple(cards)), {"game": game, "effects": effects, **settings}
