"""The sockets that watch a table."""

from typing import TypeAlias

from ...shared.model.tables import PlayerRef, TableRecord
from ..runtime.publisher import SocketId

#: A seat, a gateway, and its sockets that see that seat's view. Spectators share the seat None.
Group: TypeAlias = tuple[int | None, str, tuple[int, ...]]


class Audience:
    __slots__ = ("_grouped_for", "_groups", "players")

    def __init__(self) -> None:
        #: The id of each socket's player.
        self.players: dict[SocketId, str] = {}
        self._groups: tuple[Group, ...] = ()
        # The seating that `_groups` was worked out for, or None if a socket has come or gone since.
        self._grouped_for: list[PlayerRef | None] | None = None

    def add(self, socket: SocketId, player: str) -> None:
        self.players[socket] = player
        self._grouped_for = None

    def remove(self, socket: SocketId) -> None:
        if self.players.pop(socket, None) is not None:
            self._grouped_for = None

    def remove_gateway(self, gateway: str) -> set[str]:
        """Returns the players whose sockets were removed."""
        leaving = {socket: it for socket, it in self.players.items() if socket[0] == gateway}
        for socket in leaving:
            self.remove(socket)
        return set(leaving.values())

    def groups(self, record: TableRecord) -> tuple[Group, ...]:
        """Always by this record's seating, so no socket is sent the view of a seat it has left."""
        seating = [seat.player for seat in record.seats]
        if seating != self._grouped_for:
            seats = {player.id: index for index, player in enumerate(seating) if player}
            groups: dict[tuple[int | None, str], list[int]] = {}
            for (gateway, socket), player in self.players.items():
                groups.setdefault((seats.get(player), gateway), []).append(socket)
            self._groups = tuple((*key, tuple(sockets)) for key, sockets in groups.items())
            self._grouped_for = seating
        return self._groups
