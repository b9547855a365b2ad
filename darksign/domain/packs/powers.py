"""Spells, features and classes, as a pack defines them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from darksign.domain.packs.basics import Ability, Count, Definition, Positive, Strike
from darksign.domain.packs.effects import NO_EFFECTS, Amount, Bonus, OfAnAttack

Level = Annotated[int, Meta(ge=1, le=20)]
Cost = Literal["action", "attack", "bonus action", "reaction", "legendary action", "free"]
Returns = Literal["turn", "any turn", "short rest", "long rest", "bonfire"]
Trigger = Literal["hit", "being hit", "failed save", "turn start", "0 hp"]
Grant = Literal["action", "attack", "dash", "disengage", "dodge"]
LEGENDARY_ACTIONS = "Legendary Actions"
ALWAYS = "always"
ENEMY_TURN = "enemy turn"


class Power(Strike, frozen=True, kw_only=True):
    """What spells and features have in common."""

    level: Annotated[int, Meta(ge=0, le=9)] = 0
    """The lowest slot that pays for it."""
    most_upcast: Annotated[int, Meta(ge=0, le=9)] = 9
    concentration: bool = False

    targets: Amount | None = None
    area: str | None = None
    enemies_only: bool = False
    immune_after: str | None = None
    """How long one who saves, or shakes it off, cannot be affected again."""
    darts: Amount | None = None
    always_hits: bool = False
    adds_modifier: bool = False
    """In 5e, its user's modifier goes on its damage."""

    heal: str | None = None
    temp_hp: Amount = 0
    cures: tuple[str, ...] = ()
    revives: Amount = 0
    grants: tuple[Grant, ...] = ()

    trigger: Trigger | None = None
    when: tuple[Literal[OfAnAttack, "advantage-or-ally", "critical", "attacker-seen"], ...] = ()
    halves: bool = False
    succeeds: bool = False
    rerolls: bool = False
    reduces: str | None = None

    @property
    def is_harmful(self) -> bool:
        return bool(self.damage or self.save)

    @property
    def is_automated(self) -> bool:
        mends = self.heal or self.temp_hp or self.cures or self.revives
        gives = self.condition or self.effects != NO_EFFECTS or self.grants or self.riders
        answers = self.halves or self.reduces or self.succeeds or self.rerolls
        return bool(self.is_harmful or mends or gives or answers)


class Spell(Power, frozen=True, kw_only=True):
    ability: Ability = "int"
    uses: Positive = 1
    bonus_action: bool = False
    reaction: bool = False
    """For one whose trigger only the DM can see."""
    repeats: Literal["action", "bonus action", "free"] | None = None
    """What it costs to strike with it again while it lasts, which takes no slot."""

    @property
    def is_magic(self) -> bool:
        return True


class Feature(Power, frozen=True, kw_only=True):
    """Of a class or a monster. One with no cost works by itself: always, or on its trigger."""

    cost: Cost | None = None
    uses: Amount | None = None
    returns: Returns | None = None
    recharge: Annotated[int, Meta(ge=2, le=6)] | None = None
    spends: str | None = None
    """The feature whose uses pay for it, if not its own."""
    spend: Positive = 1
    stopped_by: tuple[str, ...] = ()
    """Damage types, or "critical"."""
    survives: str | None = None
    """A save whose DC the damage adds to, or "always"."""
    survives_up_to: Positive | None = None
    """The most damage that it survives."""
    recalled_on: tuple[str, ...] = ()
    """Damage types, or "enemy turn"."""
    restores: str | None = None
    """Another feature, whose uses it gives back."""
    slot_costs: tuple[Positive, ...] = ()
    """It gives back a spent slot, for so many uses at each level."""
    aura: Count = 0
    unarmed: str | None = None

    @property
    def is_automated(self) -> bool:
        own = self.survives or self.restores or self.slot_costs or self.unarmed
        return bool(own) or super().is_automated

    @property
    def pool(self) -> str:
        """The name of the feature whose uses pay for it."""
        return self.spends or (LEGENDARY_ACTIONS if self.cost == "legendary action" else self.name)


class CharacterClass(Definition, frozen=True, kw_only=True):
    hit_die: Annotated[int, Meta(ge=2, le=100)] = 8
    saves: tuple[Ability, ...] = ()
    ability: Ability | None = None
    """What it casts spells with."""
    slots: tuple[tuple[Count, ...], ...] = ()
    slots_return: Literal["short rest", "long rest"] = "long rest"
    unarmored_poise: Amount = 0
    features: dict[Level, tuple[str, ...]] = {}
    choices: dict[Level, tuple[str, ...]] = {}
    numbers: dict[str, tuple[Bonus, ...]] = {}
    """Like `slots`, each is a list by level, whose last holds from then on."""


class Spellcasting(Struct, frozen=True, omit_defaults=True):
    """A stat block's."""

    ability: Ability | None = None
    level: Level = 1
    dc: Positive | None = None
    to_hit: Bonus | None = None
    slots: tuple[Count, ...] = ()
    at_will: tuple[str, ...] = ()
    per_day: dict[str, Positive] = {}
