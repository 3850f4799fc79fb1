"""Signs that a library still holds cards that are not shuffled in, though nothing marks them."""

import re
from itertools import accumulate, groupby

from analysis.core.chance import tally
from studies.deck_lists.deck import USUAL_SIZES, name_key
from studies.deck_lists.headings import Pile, pile_of
from studies.deck_lists.listing import Doubt, Entry, Listing, Reading, copies, named

_CODE = re.compile(r"([A-Z]{2,3}\d\d?|\bP|\bLM)-\d{2,3}\b")  # of a card, in games with decks of 50


def commander_named(listing: Listing, reading: Reading) -> Reading:
    """The card of the library that is also marked as its commander, or that its header names.

    A deck may be titled after a spell, so the card must look like a person, or be at either end.
    """
    library = listing.kept(reading)
    if marked := {name_key(entry.card.name) for entry in listing.commanders}:
        return frozenset(e for e in _singles(library) if name_key(e.card.name) in marked)
    header, hinted = _header(listing), _hinted(listing, _singles(library))
    if len(hinted) != 1 or copies(library) != 100:
        return frozenset()
    name = name_key(hinted[0].card.name).split(" //")[0]
    leads = "," in name or hinted[0] in (library[0], library[-1]) or f"commander: {name}" in header
    return frozenset(hinted if leads and name in header else [])


def doubt_commander(listing: Listing, reading: Reading) -> list[Doubt]:
    """A deck of single cards has one. So may any deck that is titled after its first card."""
    library = listing.kept(reading)
    first = [entry for entry in library[:1] if entry.card.copies == 1 and "," in entry.card.name]
    singles, size = _singles(library) or _hinted(listing, first), copies(library)
    if not singles or listing.commanders or size in (98, 99):
        return []
    hinted = _hinted(listing, singles)
    likely = [[entry] for entry in (*hinted[:3], library[0], library[-1]) if entry in singles]
    question = f"Which of these {size} cards is the commander? If it is not offered, give its name."
    return [Doubt(question, [hinted] * (len(hinted) == 2) + likely + [[]])]


def _singles(library: list[Entry]) -> list[Entry]:
    """The single cards, if there are so many that the deck seems to be one for Commander."""
    counts = tally((name_key(entry.card.name), entry.card.copies) for entry in library)
    singles = [entry for entry in library if counts.get(name_key(entry.card.name)) == 1]
    mostly = len(singles) >= max(0.75 * len(counts), 0.35 * copies(library))
    return singles if mostly and 60 <= copies(library) <= 130 else []


def _header(listing: Listing) -> str:
    top = min((entry.line.number for entry in listing.entries if not entry.loose), default=0)
    texts = [out.text for out in listing.others if out.line <= top]
    texts += [entry.line.text for entry in listing.entries if entry.line.number < top]
    return name_key(" ".join(texts))


def _hinted(listing: Listing, singles: list[Entry]) -> list[Entry]:
    """The cards whose name starts as the header has it: "Zorvane" for "Zorvane, Tide Regent"."""
    header = _header(listing)
    starts = {e: re.split(",| the | of | //", name_key(e.card.name))[0] for e in singles}
    return [entry for entry in singles if re.search(rf"\b{re.escape(starts[entry])}\b", header)]


def doubt_size(listing: Listing, reading: Reading) -> list[Doubt]:
    """A library that is not of its stated size, or that would be of a usual one without a part."""
    library = listing.kept(reading)
    size = copies(library)
    if listing.states(size) and size != 75:
        return []
    cuts = [cut for cut in _parts(library) if size - copies(cut) in (*USUAL_SIZES, *listing.totals)]
    choices = [*(cut for cut in cuts if 2 * copies(cut) <= size), []]
    listed = copies(entry for entry in listing.entries if not entry.loose)
    if listing.totals and max(listing.totals) not in (size, listed, listed - size):
        line = named([listing.totals[max(listing.totals)]])
        return [Doubt(f"The count on {line} does not match the {size} cards read.", choices)]
    coded = 50 < size <= 65 and all(_CODE.search(entry.line.text) for entry in library[:9])
    if coded or (choices[0] and size not in USUAL_SIZES):
        return [Doubt(f"Do these {size} cards include a leader, or a second pile?", choices)]
    return []


def _parts(library: list[Entry]) -> list[list[Entry]]:
    """A single card at either end, the last fifteen, and each group with or without all below."""
    parts = [end for end in (library[:1], library[-1:]) if copies(end) == 1]
    sizes = list(accumulate(entry.card.copies for entry in library))
    if sizes[-1:] in ([55], [75]) and sizes[-1] - 15 in sizes:
        parts.append(library[sizes.index(sizes[-1] - 15) + 1 :])
    for _, run in groupby(enumerate(library), key=lambda at: at[1].line.number - at[0]):
        places, group = zip(*run, strict=True)
        if Pile.KIND not in map(pile_of, group[0].card.tags[-1:]):
            parts += [list(group), library[places[0] :]]
    return parts
