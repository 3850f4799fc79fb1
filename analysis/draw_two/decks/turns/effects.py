"""What cards do when they are played."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from analysis.core.errors import InputError, quoted, suggest
from analysis.core.values import read_map, read_text, read_whole, refuse
from analysis.draw_two.decks.turns.games import MAX_BUDGET
from analysis.draw_two.lists.deck import MAX_DRAWS, Deck

WrittenEffects = dict[str, dict[str, Any]]
"""Effects as they are stored: for each card or tag, only the keys that were given."""

_LARGEST = {"cost": MAX_BUDGET, "gives": MAX_BUDGET, "draws": MAX_DRAWS, "looks": MAX_DRAWS}
_EXAMPLE = "{Far Sight: {cost: 1, looks: 3, draws: 1}, Summons: {cost: 2, finds: Combo}}"


class Effect(NamedTuple):
    """Pay `cost`, gain `gives`, find a card, then take `draws` cards of the top `looks`."""

    cost: int = 0
    gives: int = 0
    draws: int = 0
    looks: int = 0  # 0 for a plain draw
    finds: frozenset[int] = frozenset()  # places in the deck

    @property
    def acts(self) -> bool:
        """Whether there could be any point in playing it."""
        return bool(self.draws or self.finds or self.gives > self.cost)


def read_effects(value: object) -> WrittenEffects:
    effects = {}
    for name, effect in read_map(value, _EXAMPLE).items():
        if not isinstance(effect, Mapping):
            raise ValueError(f"written like {_EXAMPLE} (quote names with commas)")
        effects[name] = _read_effect(name, effect)
    return effects


def _read_effect(name: str, effect: Mapping[Any, Any]) -> dict[str, Any]:
    read: dict[str, Any] = {}
    for spelling, value in effect.items():
        key = str(spelling).strip().lower()
        if key not in Effect._fields:
            hint = suggest(key, Effect._fields)
            raise InputError(f"effects: {quoted(name)} has the unknown key {quoted(key)}. {hint}")
        if key in read:
            raise InputError(f"effects: {quoted(name)} is given {key} twice.")
        try:
            read[key] = (
                _read_finds(value) if key == "finds" else read_whole(value, 0, _LARGEST[key])
            )
        except ValueError as allowed:
            raise refuse(f"effects: for {quoted(name)}, {key}", value, str(allowed)) from None
    return read


def _read_finds(value: object) -> str | list[str]:
    try:
        if isinstance(value, list | tuple):
            return [read_text(name) for name in value]
        return read_text(value)
    except ValueError:
        raise ValueError("a card or tag, or a list of them") from None


def effects_in(deck: Deck, written: WrittenEffects) -> tuple[Effect, ...]:
    """The effect of each card. What is not said of a card's draws, the list's own column says."""
    said: list[dict[str, Any]] = [{} for _ in deck.cards]
    for name, effect in written.items():
        for place in sorted(deck.members(name, "effects")):
            for key, value in effect.items():
                if said[place].setdefault(key, value) != value:
                    card = quoted(deck.cards[place].name)
                    raise InputError(f"effects: {card} is given two different values of {key}.")
    return tuple(
        _effect(deck, card.name, {"draws": card.draws} | keys)
        for card, keys in zip(deck.cards, said, strict=True)
    )


def _effect(deck: Deck, name: str, keys: dict[str, Any]) -> Effect:
    sought = keys.pop("finds", [])
    finds: frozenset[int] = frozenset()
    for one in [sought] if isinstance(sought, str) else sought:
        finds |= deck.members(one, "effects")
    effect = Effect(**keys, finds=finds)
    if effect.looks and not 1 <= effect.draws <= effect.looks:
        raise InputError(
            f"effects: {quoted(name)} looks at {effect.looks} and takes {effect.draws}. Give it "
            f"draws from 1 to {effect.looks}: how many of those cards it takes."
        )
    if effect.looks == effect.draws:
        effect = effect._replace(looks=0)
    return effect if effect.acts else Effect()
