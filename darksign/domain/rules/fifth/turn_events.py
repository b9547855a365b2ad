"""What a creature spends in a 5e turn, and what lasts until its next."""

from typing import ClassVar, Generic, cast

from typing_extensions import TypeVar

from darksign.domain.events.base import CreatureChange, Scene, SheetChange, name_of
from darksign.domain.rules.fifth.sheet import Creature, Sheet, Turn
from darksign.domain.structs import replace

TurnT = TypeVar("TurnT", bound=Turn, default=Turn)
"""A system may keep more in its turn."""


class TurnEvent(SheetChange[Sheet], Generic[TurnT], frozen=True):
    words: ClassVar[str | None] = None

    def change_turn(self, turn: TurnT) -> TurnT:
        return turn

    def change_sheet(self, sheet: Sheet) -> Sheet:
        return replace(sheet, turn=self.change_turn(cast("TurnT", sheet.turn)))

    def tell(self, scene: Scene) -> str | None:
        return self.words and f"{scene.name(self.who)} {self.words}"


class TurnRefreshed(TurnEvent, frozen=True, tag="TurnRefreshed"):
    def change_turn(self, turn: Turn) -> Turn:
        return turn.afresh()


class MovementSpent(TurnEvent, frozen=True, tag="MovementSpent"):
    feet: int

    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, feet_moved=turn.feet_moved + self.feet)


class ActionSpent(TurnEvent, frozen=True, tag="ActionSpent"):
    attacks_left: int = 0
    is_extra: bool = False

    def change_turn(self, turn: Turn) -> Turn:
        extra = turn.extra_actions - self.is_extra
        return replace(turn, has_acted=True, attacks_left=self.attacks_left, extra_actions=extra)


class MultiattackCounted(TurnEvent, frozen=True, tag="MultiattackCounted"):
    made: tuple[str, ...]

    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, multiattack_made=self.made)


class ActionGained(TurnEvent, frozen=True, tag="ActionGained"):
    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, extra_actions=turn.extra_actions + 1)


class ActionGainedOutOfTurn(TurnEvent, frozen=True, tag="ActionGainedOutOfTurn"):
    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, has_action_out_of_turn=True)


class ActionSpentOutOfTurn(TurnEvent, frozen=True, tag="ActionSpentOutOfTurn"):
    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, has_action_out_of_turn=False)


class AttackGained(TurnEvent, frozen=True, tag="AttackGained"):
    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, extra_attacks=turn.extra_attacks + 1)


class ExtraAttackSpent(TurnEvent, frozen=True, tag="ExtraAttackSpent"):
    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, extra_attacks=turn.extra_attacks - 1)


class SpellCounted(TurnEvent, frozen=True, tag="SpellCounted"):
    """A spell that is anything but a cantrip cast as an action."""

    as_bonus_action: bool = False

    def change_turn(self, turn: Turn) -> Turn:
        if self.as_bonus_action:
            return replace(turn, has_cast_as_bonus=True)
        return replace(turn, has_cast_with_slot=True)


class BonusActionSpent(TurnEvent, frozen=True, tag="BonusActionSpent"):
    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, has_used_bonus=True)


class Dashed(TurnEvent, frozen=True, tag="Dashed"):
    words = "dashes"

    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, dashes=turn.dashes + 1)


class Disengaged(TurnEvent, frozen=True, tag="Disengaged"):
    words = "disengages"

    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, has_disengaged=True)


class DodgeReadied(TurnEvent, frozen=True, tag="DodgeReadied"):
    words = "takes the Dodge action"

    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, is_dodging=True)


class ActionReadied(TurnEvent, frozen=True, tag="ActionReadied"):
    trigger: str = ""

    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, readied=self.trigger)

    def tell(self, scene: Scene) -> str:
        trigger = f": {self.trigger}" if self.trigger and scene.knows(self.who) else ""
        return f"{scene.name(self.who)} readies an action{trigger}"


class ReadiedActionTaken(TurnEvent, frozen=True, tag="ReadiedActionTaken"):
    words = "takes the readied action"

    def change_turn(self, turn: Turn) -> Turn:
        return replace(turn, readied=None)


class Resisted(TurnEvent, frozen=True, tag="Resisted"):
    words = "holds firm"


class WentUnseen(CreatureChange, frozen=True, tag="WentUnseen"):
    """A foe has hidden from the characters."""

    def change(self, creature: Creature) -> Creature:
        return replace(creature, hidden=True)

    def tell(self, scene: Scene) -> str:
        name = name_of(scene.before, scene.before.creatures[self.who], scene.viewer)
        return f"{name} slips out of sight"
