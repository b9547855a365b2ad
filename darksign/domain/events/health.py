"""Wounds, death and return."""

from darksign.domain.events.actions import Attacked, known_parts
from darksign.domain.events.base import Clause, CreatureChange, Scene
from darksign.domain.state.creature import Creature
from darksign.domain.stored.values import CreatureId, Part, Place
from darksign.domain.structs import replace


def tell_hp(scene: Scene, who: CreatureId) -> str:
    before, after = scene.before.creatures[who], scene.creature(who)
    if not scene.knows(who):
        return f"now {after.health}" if after.hp > 0 else "a mortal wound"
    lost_temp = before.temp_hp != after.temp_hp
    temp = f"{before.temp_hp} -> {after.temp_hp} temporary HP, " if lost_temp else ""
    return f"{temp}{before.hp} -> {after.hp} HP"


class Damaged(CreatureChange, frozen=True, tag="Damaged"):
    amount: int
    hp: int
    temp_hp: int = 0
    types: tuple[str, ...] = ()
    by: CreatureId | None = None
    cause: str = ""
    working: str = ""
    """How the rolled damage became this amount, such as "12 halved"."""
    critical: bool = False
    parts: tuple[Part, ...] = ()
    """Those of the rolled damage that have a name."""

    def change(self, creature: Creature) -> Creature:
        return replace(creature, hp=self.hp, temp_hp=self.temp_hp)

    def tell(self, scene: Scene) -> str:
        damage = f"{self.amount} {' and '.join(self.types) or 'damage'}"
        working = [self.working] if self.working and scene.knows(self.who) else []
        working += [f"{amount} from {name}" for name, amount in known_parts(scene, self.parts)]
        if working:
            damage += f" ({', '.join(working)})"
        if isinstance(scene.last_narrated, Attacked) and scene.last_narrated.landed_on == self.who:
            return Clause(f", {damage}, {tell_hp(scene, self.who)}")
        if self.cause:
            damage += f" from {self.cause}"
        elif self.by:
            damage += f" from {scene.name(self.by)}"
        return f"{scene.name(self.who)} takes {damage}, {tell_hp(scene, self.who)}"


class Healed(CreatureChange, frozen=True, tag="Healed"):
    amount: int
    hp: int

    def change(self, creature: Creature) -> Creature:
        return replace(creature, hp=self.hp)

    def tell(self, scene: Scene) -> str:
        amount = f" {self.amount}" if scene.knows(self.who) else ""
        return f"{scene.name(self.who)} heals{amount}, {tell_hp(scene, self.who)}"


class MaxHpShifted(CreatureChange, frozen=True, tag="MaxHpShifted"):
    max_hp: int
    hp: int

    def change(self, creature: Creature) -> Creature:
        return replace(creature, max_hp=self.max_hp, hp=self.hp)

    def tell(self, scene: Scene) -> str | None:
        if not scene.knows(self.who):
            return None
        before = scene.before.creatures[self.who].max_hp
        return f"{scene.name(self.who)}'s max HP goes {before} -> {self.max_hp}"


class MaxHpExhausted(MaxHpShifted, frozen=True, tag="MaxHpExhausted"):
    lost: int = 0
    """What comes back when the exhaustion eases."""

    def change(self, creature: Creature) -> Creature:
        return replace(super().change(creature), max_hp_exhausted=self.lost)


class TempHpGained(CreatureChange, frozen=True, tag="TempHpGained"):
    amount: int

    def change(self, creature: Creature) -> Creature:
        return replace(creature, temp_hp=self.amount)

    def tell(self, scene: Scene) -> str | None:
        return (
            f"{scene.name(self.who)} has {self.amount} temporary HP"
            if scene.knows(self.who)
            else None
        )


class TempHpEnded(CreatureChange, frozen=True, tag="TempHpEnded"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, temp_hp=0)

    def tell(self, scene: Scene) -> str | None:
        return f"{scene.name(self.who)}'s temporary HP end" if scene.knows(self.who) else None


class WentDown(CreatureChange, frozen=True, tag="WentDown"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, state="down", prone=True)

    def tell(self, scene: Scene) -> str:
        return f"{scene.name(self.who)} goes down"


class CameRound(CreatureChange, frozen=True, tag="CameRound"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, state="up")

    def tell(self, scene: Scene) -> str:
        return f"{scene.name(self.who)} comes round, still prone"


class Died(CreatureChange, frozen=True, tag="Died"):
    cause: str = ""
    by: CreatureId | None = None
    hollows: bool = False
    """This death counts toward hollowing."""

    def change(self, creature: Creature) -> Creature:
        return replace(
            creature,
            state="dead",
            hp=min(creature.hp, 0),
            temp_hp=0,
            deaths=creature.deaths + 1,
            hollowing=creature.hollowing + 1 if self.hollows else creature.hollowing,
        )

    def tell(self, scene: Scene) -> str:
        words = f"{scene.name(self.who)} dies"
        if self.cause:
            words += f" ({self.cause})"
        if self.hollows:
            words += f"; hollowing is now {scene.creature(self.who).hollowing}"
        return words


class BloodstainLeft(CreatureChange, frozen=True, tag="BloodstainLeft"):
    place: Place

    def change(self, creature: Creature) -> Creature:
        return replace(creature, bloodstain=self.place)


class BloodstainFaded(CreatureChange, frozen=True, tag="BloodstainFaded"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, bloodstain=None)


class WentHollow(CreatureChange, frozen=True, tag="WentHollow"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, state="hollow", form="undead", hp=min(creature.hp, 0))

    def tell(self, scene: Scene) -> str:
        return f"{scene.name(self.who)} goes hollow, for good"


class Rose(CreatureChange, frozen=True, tag="Rose"):
    place: Place

    def change(self, creature: Creature) -> Creature:
        return replace(
            creature,
            state="up",
            form="undead",
            hp=creature.max_hp,
            prone=False,
            area=self.place.area,
            square=self.place.square,
        )

    def tell(self, scene: Scene) -> str:
        return f"{scene.name(self.who)} rises, undead, in {self.place.area}"


class Revived(CreatureChange, frozen=True, tag="Revived"):
    hp: int

    def change(self, creature: Creature) -> Creature:
        return replace(creature, state="up", hp=self.hp, prone=True)

    def tell(self, scene: Scene) -> str:
        health = f" with {self.hp} HP" if scene.knows(self.who) else ""
        return f"{scene.name(self.who)} returns to life{health}"


class BecameHuman(CreatureChange, frozen=True, tag="BecameHuman"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, form="human", hollowing=0)

    def tell(self, scene: Scene) -> str:
        before = scene.before.creatures[self.who].hollowing
        return f"{scene.name(self.who)} is human again; hollowing goes {before} -> 0"


class FellProne(CreatureChange, frozen=True, tag="FellProne"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, prone=True)

    def tell(self, scene: Scene) -> str:
        return f"{scene.name(self.who)} is prone"


class GotUp(CreatureChange, frozen=True, tag="GotUp"):
    def change(self, creature: Creature) -> Creature:
        return replace(creature, prone=False)

    def tell(self, scene: Scene) -> str:
        return f"{scene.name(self.who)} gets up"
