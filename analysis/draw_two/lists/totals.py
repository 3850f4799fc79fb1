"""The totals that a list states, checked against its cards."""

from itertools import takewhile

from analysis.core.errors import quoted
from analysis.draw_two.lists.headings import Pile
from analysis.draw_two.lists.listing import COMMANDER, Listing, copies, is_comment, shuffled
from analysis.draw_two.lists.parts import Part, Role, beyond, cards_in


def check_totals(listing: Listing, parts: list[Part]) -> None:
    """Refuse a wrong total of the deck. A wrong count in a heading or comment is a warning."""
    library = copies(shuffled(listing.entries))
    commanders = copies([entry for entry in listing.entries if entry.aside == COMMANDER])
    wholes = {library, library + commanders, copies(listing.entries)}
    stale = []
    for at, part in enumerate(parts):
        stated, line = part.heading.stated, part.line
        if stated is None or part.role not in (Role.TOTAL, Role.HEADING):
            continue
        of_the_deck = part.role is Role.TOTAL or part.heading.pile is Pile.MAIN
        if (of_the_deck and stated in wholes) or stated in _sizes_nearby(parts, at):
            continue
        if of_the_deck and not is_comment(line.text):
            raise line.refused(
                f"states {stated} cards, but the library has {library}. "
                "Add or remove the cards at fault, or correct that number."
            )
        stale.append(f"Line {line.number}, {quoted(line.text)}, does not match the cards listed.")
    listing.warnings += stale[:1]


def _sizes_nearby(parts: list[Part], at: int) -> set[int]:
    """What the count on a line may mean of the cards next to it."""
    below = cards_in(takewhile(_is_in_the_section, beyond(parts, at)))
    if parts[at].role is Role.TOTAL:
        above = cards_in(takewhile(_is_in_the_section, beyond(parts, at, -1)))
        return {copies(below), copies(above), copies(cards_in(parts[:at]))}
    block = [entry for entry in below if entry.line.block == below[0].line.block]
    pile = cards_in(takewhile(_is_in_the_pile, beyond(parts, at)))
    lines = set() if parts[at].heading.pile is Pile.MAIN else {len(below)}  # as Pokémon counts
    return {copies(below), copies(block), copies(pile)} | lines


def _is_in_the_section(part: Part) -> bool:
    return part.role not in (Role.HEADING, Role.TOTAL)


def _is_in_the_pile(part: Part) -> bool:
    return part.role is not Role.HEADING or part.heading.pile in (Pile.KIND, Pile.UNKNOWN)
