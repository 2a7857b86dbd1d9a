"""The site's rules for a table, all of which follow from its origin.

Code that decides something about a table asks its policy, and never looks at the origin or guesses
it from the clock. A new origin needs a line in `Origin` and a policy here.
"""

from typing import NamedTuple, get_args

from .players import PROVISIONAL_GAMES
from .tables import Origin, TableRecord

#: Only so many of a day's games against one opponent move a player's rating.
RATED_MEETINGS_A_DAY = 3
#: A guest cannot challenge a player who has so many waiting, which keeps room for members.
MOST_INVITATIONS_FOR_GUESTS = 20


class Policy(NamedTuple):
    #: The table appears in the lobby's public lists.
    listed: bool
    #: The table and its result are for its players, and for those who are given its link.
    private: bool = False
    #: The site chose the players. Otherwise they chose each other, and could bring any number of
    #: guests to lose to them, so a guest makes the table casual.
    matched: bool = False
    #: Strangers rely on each other to play, so a player who deserts waits longer to queue.
    desertion_delays_queue: bool = False
    #: The owner of the pair must agree before someone who was not invited takes a free seat.
    one_per_pair: bool = False
    #: The host may reorder the seats, seat bots and start the game.
    host_arranges: bool = True
    #: If a player leaves before the start, the table closes rather than freeing their seat.
    leaving_closes: bool = False
    #: Played over days. Being away costs nothing, no bot ever moves for a player, a missed
    #: deadline loses the game, and a game without cards starts before the opponent accepts.
    correspondence: bool = False
    #: A player may ask for a hint while the table is unrated. See `may_hint`.
    hints: bool = False
    #: A player whose opponents are all bots may take moves back. That shows them hidden cards, so
    #: it is not for a deal that others play too, or a table that someone could join later.
    take_backs: bool = False
    #: People take bots' seats during the game, and give them back at no cost.
    drop_in: bool = False
    #: Its players may ask for another game together.
    rematches: bool = True
    #: Others wait for it to end, so a player who is away has one grace period, whatever the clock.
    holds_up_others: bool = False
    #: How many grace periods an open table lasts with none of its players watching.
    unwatched_graces: int = 1
    #: The partitions that are sent its `TableFinished`, besides those of its players.
    result_recipients: tuple[str, ...] = ()


# Someone who is sharing a link from a phone has had to leave the page to do so.
_LINK_GRACES = 5


def _policy(origin: Origin, *, public: bool, public_result: bool) -> Policy:
    match origin:
        case "queue":
            return Policy(
                listed=True,
                matched=True,
                desertion_delays_queue=True,
                host_arranges=False,
                leaving_closes=True,
            )
        case "play_now":
            return Policy(listed=True, host_arranges=False, drop_in=True, hints=True)
        case "public":
            return Policy(listed=True, desertion_delays_queue=True, hints=True, take_backs=True)
        case "link" | "unknown":
            return Policy(
                listed=False,
                private=True,
                hints=True,
                take_backs=True,
                unwatched_graces=_LINK_GRACES,
            )
        case "rematch":
            graces = 1 if public else _LINK_GRACES
            return Policy(
                listed=public,
                private=not public,
                hints=True,
                take_backs=True,
                unwatched_graces=graces,
            )
        case "tournament" | "daily":
            return Policy(
                listed=False,
                private=not public_result,
                matched=origin == "tournament",
                host_arranges=False,
                leaving_closes=True,
                rematches=False,
                holds_up_others=origin == "tournament",
            )
        case "challenge":
            return Policy(
                listed=public,
                private=not (public or public_result),
                one_per_pair=True,
                host_arranges=False,
                leaving_closes=True,
                correspondence=True,
                hints=True,
            )


_POLICIES = {
    (origin, public, public_result): _policy(origin, public=public, public_result=public_result)
    for origin in get_args(Origin)
    for public in (False, True)
    for public_result in (False, True)
}


def policy_of(record: TableRecord) -> Policy:
    return _POLICIES[record.origin, record.public, record.public_result]


def is_matched(origin: Origin) -> bool:
    """Whether the site chooses the players of such a table, who are then sent `matched`."""
    return _POLICIES[origin, False, False].matched


def is_rated(record: TableRecord) -> bool:
    """Whether the table can move ratings. One that the first release opened can even with guests,
    as its players were promised."""
    return _only_people(record) if record.rated is None else record.rated


def may_stay_rated(record: TableRecord) -> bool:
    """Whether those who sit at the table now can play a rated game."""
    accounts = all(seat.player.account for seat in record.seats if seat.player)
    return _only_people(record) and (accounts or policy_of(record).matched)


def _only_people(record: TableRecord) -> bool:
    return len(record.seats) > 1 and not any(it.bot and not it.left for it in record.seats)


def may_hint(record: TableRecord) -> bool:
    """Whether players may ask for hints: against bots, or at a casual table opened with them."""
    if not policy_of(record).hints or is_rated(record):
        return False
    return record.hints or (record.complete and sum(bool(it.player) for it in record.seats) == 1)


def may_take_back(record: TableRecord) -> bool:
    """Whether the policy allows it, and every seat but one has been a bot's from the start."""
    people = [seat for seat in record.seats if seat.left or not seat.bot]
    return len(people) == 1 and policy_of(record).take_backs and not is_rated(record)


def rating_weight(own_games: int, rival_games: int) -> float:
    """How much of a game's full effect it has on a rating, by each player's earlier rated games.

    Anyone can make newcomers to lose to them. With the square, the first ten together count for
    less than two games, and each one after that for under a hundredth.
    """
    own, rival = (min(max(games, 0), PROVISIONAL_GAMES) + 1 for games in (own_games, rival_games))
    return min(1.0, rival / own) ** 2


def stalling_loses(record: TableRecord) -> bool:
    """Whether a player who never makes their move loses, even without a clock. Otherwise whoever
    was behind could keep their rating by waiting for the table to be abandoned."""
    return bool(record.rated) and record.complete


def is_aborted(record: TableRecord) -> bool:
    """Whether the game finished before each player had moved, and so counts for nothing.

    If two or more have played on with a bot in the seat of one who never moved, their game counts.
    """
    result = record.state.position.result
    # Where others wait, a game that someone never came to is won by those who did.
    if result is None or not record.unmoved or policy_of(record).holds_up_others:
        return False
    unmoved = [seat for index, seat in enumerate(record.seats) if record.unmoved >> index & 1]
    if sum(seat.person is not None for seat in record.seats) - len(unmoved) < 2:
        return True
    return result.reason != "played" and any(seat.player and not seat.held for seat in unmoved)


def spectators_apart(record: TableRecord) -> bool:
    """Whether the players must not hear the spectators, who could advise them."""
    policy = policy_of(record)
    return policy.matched or policy.drop_in or is_rated(record)


def closes_when_left(record: TableRecord, seat: int) -> bool:
    """Whether the table closes if this seat's player leaves before the game has begun.

    While it waits for people who were invited, it needs its host and, with two seats, both players.
    """
    if policy_of(record).leaving_closes or record.starting:
        return True
    is_host = record.seat_of(record.host or "") == seat
    return any(it.invited for it in record.seats) and (is_host or len(record.seats) == 2)


def seat_lapses(record: TableRecord, seat: int) -> bool:
    """Whether, before the start, the seat is freed when its player has been away too long."""
    is_host = record.seat_of(record.host or "") == seat
    return policy_of(record).host_arranges and not is_host and not record.seats[seat].invited
