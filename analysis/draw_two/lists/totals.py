"""The totals that a list states, checked against its cards."""

from itertools import takewhile

from analysis.core.errors import quoted
from analysis.draw_two.lists.headings import Pile
from analysis.draw_two.lists.listing import COMMANDER, Listing, copies, is_comment, shuffled
from analysis.draw_two.lists.roles import Part, Role, cards_in


def check_totals(listing: Listing, parts: list[Part]) -> None:
    """Refuse a wrong total of the deck. A wrong count in a heading or comment is a warning."""
    library = copies(shuffled(listing.entries))
    commanders = copies([entry for entry in listing.entries if entry.aside == COMMANDER])
    wholes = {library, library + commanders, copies(listing.entries)}
    stale = []
    for at, part in enumerate(parts):
        stated = part.heading.count
        if stated is None or part.role not in (Role.TOTAL, Role.HEADING):
            continue
        of_the_deck = part.role is Role.TOTAL or part.heading.pile is Pile.MAIN
        if stated in _near(parts, at) or (of_the_deck and stated in wholes):
            continue
        if of_the_deck and not is_comment(part.line.text):
            raise part.line.refused(
                f"states {stated} cards, but the library has {library}. "
                "Add or remove the cards at fault, or correct that number."
            )
        stale.append(part.line)
    if stale:
        listing.warnings.append(
            f"Line {stale[0].number}, {quoted(stale[0].text)}, does not match the cards listed."
        )


def _near(parts: list[Part], at: int) -> set[int]:
    """What a count may mean of the cards next to it."""
    part, after, before = parts[at], parts[at + 1 :], parts[at::-1][1:]
    below = cards_in(list(takewhile(_is_within_a_section, after)))
    if part.role is Role.TOTAL:
        above = cards_in(list(takewhile(_is_within_a_section, before)))
        return {copies(below), copies(above), copies(cards_in(before))}
    nested = takewhile(lambda other: other.entry or other.heading.pile in _PARTS, after)
    block = [entry for entry in below if entry.line.block == below[0].line.block]
    sizes = {copies(below), copies(block), copies(cards_in(list(nested)))}
    if part.heading.pile is Pile.MAIN:
        return sizes
    return sizes | {len(below)}  # Pokémon TCG Live counts lines


_PARTS = (Pile.KIND, Pile.UNKNOWN)


def _is_within_a_section(part: Part) -> bool:
    return part.role not in (Role.HEADING, Role.TOTAL)
