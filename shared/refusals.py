"""Every way in which the site says no: a reason, its error code, and its English words."""

from typing import Any

from .rules.text import Phrase, Text, render

REASONS: dict[str, tuple[str, str]] = {
    "bad_json": ("bad_request", "That message is not valid JSON."),
    "too_deep": ("bad_request", "That message is nested more than {limit} levels deep."),
    "not_text": ("bad_request", "Send JSON in text frames."),
    "bad_message": ("bad_request", "That request is not understood: {detail}"),
    "bad_protocol": ("bad_request", "This site speaks protocol {protocol}."),
    "bad_name": ("bad_request", "A name is 1 to {limit} characters, without control characters."),
    "bad_seats": ("bad_request", "This game's seat counts are: {seats}."),
    "bad_bots": ("bad_request", "Bots can take from 0 to {limit} seats at this table."),
    "bad_level": ("bad_request", "This game's bot levels are: {levels}."),
    "unknown_option": ("bad_request", "This game has no such option. It has: {options}."),
    "bad_option": ("bad_request", "The option {option} must be one of: {allowed}."),
    "hello_first": ("unauthorized", "Say hello first."),
    "bad_token": ("unauthorized", "That sign-in is not valid here. Enter a name to start afresh."),
    "unknown_game": ("not_found", "There is no such game here."),
    "unknown_table": ("not_found", "There is no such table. It may have expired."),
    "unknown_page": ("not_found", "There is nothing at this address."),
    "table_full": ("table_full", "That table has no free seat."),
    "table_closed": ("table_full", "That table has closed."),
    "already_matched": ("already_matched", "You have just been matched. Your table is waiting."),
    "not_seated": ("not_your_turn", "You have no seat at this table."),
    "not_your_turn": ("not_your_turn", "It is not your turn."),
    "stale_prompt": ("stale_prompt", "The game has moved on since then."),
    "unknown_action": ("illegal_move", "You cannot do that now. You can: {offered}."),
    "bad_button": ("illegal_move", "That action takes no value."),
    "bad_choice": ("illegal_move", "That is not one of the choices."),
    "bad_zone": ("illegal_move", "You cannot pick that pile."),
    "bad_seat": ("illegal_move", "You cannot pick that player."),
    "bad_cards": ("illegal_move", "Pick the right number of cards, from those you may use."),
    "bad_cell": ("illegal_move", "Pick an empty cell and one of the letters."),
    "bad_split": ("illegal_move", "Use the whole total, with a whole number for each part."),
    "refused_by_rules": ("illegal_move", "{why}"),
    "rules_fault": ("rules_error", "This game has a fault, so nothing was changed."),
    "game_missing": ("rules_error", "This table is paused: its game is not installed just now."),
    "too_fast": ("rate_limited", "Too many requests. Slow down a little."),
    "too_many_guests": ("rate_limited", "Too many new players from your network. Try again soon."),
    "too_many_sockets": ("rate_limited", "Too many connections from your network."),
    "too_many_tables": ("rate_limited", "You already sit at {limit} tables. Leave one first."),
    "too_many_watches": ("rate_limited", "You are already watching {limit} tables."),
    "unavailable": ("unavailable", "The site is briefly unavailable. Please try again."),
    "site_fault": ("internal_error", "Something went wrong on our side."),
}


class Refusal(Exception):
    """A request that is turned down and changes nothing."""

    def __init__(self, reason: str, *, text: Text | None = None, **details: Any) -> None:
        self.code, template = REASONS[reason]
        self.reason = reason
        self.details = details
        #: The game's own words, when it was the rules that refused.
        self.text = text
        self.message = render(Phrase(template, details), {})
        super().__init__(self.message)
