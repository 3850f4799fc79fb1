"""Results in words: what each recorded name stands for, and how its value reads."""

from typing import Any

from analysis.report.words import count

LABELS = {
    # zilch
    "p_score": "Chance that a throw scores, for 1, 2, … dice",
    "p_score_simulated": "Simulated chance that a throw scores, for 1, 2, … dice",
    "p_one_or_five": "Chance of a 1 or a 5, for 1, 2, … dice",
    "p_first_throw_scores": "Chance that the first throw scores",
    "mean_first_throw": "Mean score of the first throw",
    # zilch_turn
    "expected_points": "Mean points of a perfect turn",
    "p_zilch": "Chance that a perfect turn ends in a zilch",
    "long_run_points": "Points a turn in the long run, after any penalties",
    "bank_at": "Turn total at which to bank, with 1, 2, … dice to roll",
    "card_points": "Mean points of a turn played by the card",
    # zilch_match
    "p_first_player": "Chance of winning when you go first",
    "p_second_player": "Chance of winning when you go second",
    "fairest_head_start": "Fairest head start for the second player",
    "p_beats_points": "Chance of beating someone who plays for points",
    "p_beats_card": "Chance of beating someone who follows the card",
    # zilch_dice
    "best_set": "Best set of dice",
    "p_win": "Chance of winning, going first and second in turn",
    "p_win_obvious_set": "Chance of winning with the dice that are best alone",
    "points_up_to_target": "Mean points of a turn, counted up to the target",
    "sets_screened": "Sets of dice screened",
    # zilch_table and ship_captain_crew_strategy
    "seat_shares": "Share of the wins, for each seat in order",
    "mean_rounds": "Mean number of rounds begun",
    "mean_rounds_simulated": "Simulated rounds begun, with any penalty and final round",
    "mean_turns": "Mean number of turns at the whole table",
    "mean_turns_alone": "Mean turns for one player to reach the target",
    "p_comeback": "Chance that the first to reach half the target loses",
    "head_starts": "Head start that evens the game, for each seat in order",
    "last_seat_head_start": "Last seat's head start to even the game",
    "target_for_three": "Target of the three-player game that was solved",
    "three_seat_shares": "Share of the wins for each of three perfect players",
    "racing_loss_share": "Share of the wins lost by racing against two perfect players",
    "first_seat_share": "First seat's share of the wins",
    "last_seat_share": "Last seat's share of the wins",
    "expected_score": "Mean score of a turn played for points",
    "worth_by_crew_roll": "Mean score of a crew found on roll 1, 2, …",
    # ship_captain_crew
    "p_complete": "Chance that a turn finds its crew",
    "p_complete_on_roll": "Chance of finding the crew on roll 1, 2, …",
    "p_parts_held": "Chance of ending with 0, 1, … parts",
    "mean_cargo": "Mean cargo when the crew is found",
    "stand_in_faces": "Faces of the stand-in die for a crew on roll 1, 2, … and for none",
    "stand_in_error": "Error of the stand-in die",
    # draw_two
    "p_before": "Chance of holding a special before the play",
    "p_after_revealed": "Chance of holding one after a revealed play",
    "p_after_eager": "Chance of holding one after an eager play",
    # draw_two_decks and draw_two_turns
    "library_size": "Cards in the library",
    "p_goal": "Chance of meeting the goal",
    "p_goal_by_turn": "Chance of meeting the goal, turn by turn",
    "p_goal_without_draws": "Chance of meeting the goal with no draw card played",
    "p_goal_unplayed": "Chance of meeting the goal with no card played",
    "p_goal_simulated": "Simulated chance of meeting the goal",
    "expected_cards_seen": "Mean number of cards seen",
    "p_whole_deck": "Chance of seeing the whole deck",
    "expected_cards_seen_limited": "Mean number of cards seen, with plays limited",
    "extra_copies_needed": "Extra copies needed for the chance that you want",
    "copies_to_cut": "Copies to take out for the chance that you want",
    # findings
    "claims": "Claims checked",
    "reproduced": "Claims reproduced",
    "rounding": "Claims off only by rounding",
    "contradicted": "Claims contradicted",
    "unverifiable": "Claims that cannot be checked",
}


def label(name: str) -> str:
    """What a result is called. A name that a reader has added is spelt out as it stands."""
    if name in LABELS:
        return LABELS[name]
    if name.startswith("p_"):
        return f"Chance of {spelt_out(name.removeprefix('p_'))}"
    return spelt_out(name).capitalize()


def spelt_out(name: str) -> str:
    return name.replace("_", " ").strip()


def is_chance(name: str) -> bool:
    """Whether a result is a share from 0 to 1, and so reads best as a percentage."""
    return name.startswith("p_") or name.endswith(("_share", "_shares"))


def reading(name: str, value: Any, digits: int = 6) -> str:
    """A result, as `results.json` holds it, to so many significant digits."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return count(len(value), "entry", "entries")
    if isinstance(value, list):
        return ", ".join(reading(name, item, digits) for item in value) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {reading(name, item, digits)}" for key, item in value.items())
    if value is None:
        return "never" if name == "bank_at" else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    if is_chance(name):
        return f"{_significant(100 * value, digits)}%"
    return str(value) if isinstance(value, int) else _significant(value, digits)


def _significant(value: float, digits: int) -> str:
    rounded = float(f"{value:.{digits}g}") + 0.0  # no negative zero
    return f"{rounded:.12g}"
