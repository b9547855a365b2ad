"""A fight: who takes part, in what order, and whose turn it is."""

from msgspec import Struct

from darksign.domain.state.creature import CreatureId


class Seat(Struct, frozen=True, array_like=True, gc=False):
    who: CreatureId
    initiative: int
    has_left: bool = False
    """One who leaves keeps a seat, so that the turn can still move on from there."""


class Fight(Struct, frozen=True, omit_defaults=True, gc=False):
    area: str
    seats: tuple[Seat, ...] = ()
    round: int = 0
    turn: CreatureId | None = None
    acted: tuple[CreatureId, ...] = ()
    """Those whose turn has begun this round."""
    reacted: tuple[CreatureId, ...] = ()

    @property
    def order(self) -> list[CreatureId]:
        return [seat.who for seat in self.seats if not seat.has_left]

    def includes(self, who: CreatureId) -> bool:
        return any(seat.who == who and not seat.has_left for seat in self.seats)
