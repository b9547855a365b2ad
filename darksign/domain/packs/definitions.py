"""Gear, monsters, hazards and the pack itself. Each system reads the keys that it needs."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from darksign.domain.packs.basics import (
    Buildup,
    Count,
    CreatureType,
    Definition,
    Positive,
    Rider,
    Size,
    Strike,
    Thing,
    Weight,
)
from darksign.domain.packs.effects import NO_EFFECTS, Bonus
from darksign.domain.packs.powers import (
    CharacterClass,
    Feature,
    Power,
    Spell,
    Spellcasting,
)
from darksign.domain.structs import replace

VARIANTS = ("Two-handed", "Thrown", "Enlarged", "Enchanted", "Weakened")
"""Before the name of a stat block's attack, each names another way to make the same attack."""
SPELLCASTING = "Spellcasting"

STARTER = "starter"
"""What `load` calls a system's own pack."""


class Weapon(Strike, frozen=True, kw_only=True):
    ammo: str | None = None
    reload: Count = 0
    versatile: str | None = None


class Protection(Thing, frozen=True, kw_only=True):
    defense: tuple[Count, Count] | None = None
    defense_percent: tuple[Weight, Weight] | None = None
    poise: Count = 0
    resist: dict[Buildup, Count] = {}
    strength: Count = 0


class Shield(Protection, frozen=True, kw_only=True):
    kind: Literal["parrying", "light", "medium", "heavy", "great"] = "medium"
    ac: Count = 2


class Armor(Protection, frozen=True, kw_only=True):
    kind: Literal["light", "medium", "heavy"] = "light"
    slot: Literal["body", "head", "hands", "legs"] = "body"
    ac: Count | None = None
    noisy: bool = False
    """Its wearer has disadvantage on Stealth."""


class Item(Thing, frozen=True, kw_only=True):
    ap: Count = 2
    souls: Count = 0
    humanity: Count = 0
    heal: str | None = None
    cures: tuple[str, ...] = ()
    duration: str | None = None
    """With one, its effects are given by using it, and not by carrying it."""
    restores_spells: bool = False
    upgrade: Literal["uses", "die", "bonus"] | None = None
    makes_bonfire: bool = False


class Feat(Thing, frozen=True, kw_only=True):
    human_only: bool = False


def gives_effects(definition: Definition | Rider) -> bool:
    """Its effects are given when it is used. Any others work on whoever has the thing."""
    if not isinstance(definition, Power | Item | Rider):
        return False
    has_an_end = definition.duration or getattr(definition, "escape", None)
    return bool(has_an_end) and definition.effects != NO_EFFECTS


Preference = Literal["nearest", "furthest", "weakest", "strongest", "casters", "humans", "fallen"]


class Monster(Definition, frozen=True, kw_only=True):
    hp: Positive
    souls: Count = 0
    strength: Count = field(default=10, name="str")
    dexterity: Count = field(default=10, name="dex")
    constitution: Count = field(default=10, name="con")
    intelligence: Count = field(default=10, name="int")
    wisdom: Count = field(default=10, name="wis")
    charisma: Count = field(default=10, name="cha")
    speed: Count = 30
    fly: Count = 0
    size: Size = "medium"
    type: CreatureType = "humanoid"
    boss: bool = False
    ac: Count | None = None
    ac_against: dict[str, Count] = {}
    shield: Count | None = None
    armor: Literal["light", "medium", "heavy"] | None = None
    parry: Count | None = None
    ap: Count | None = None
    estus: Count = 0
    prof: Count = 2
    skills: tuple[str, ...] = ()
    bonuses: dict[str, Bonus] = {}
    """A whole bonus by skill, or by ability for a save."""
    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    spellcasting: Spellcasting | None = None
    features: tuple[str, ...] = ()
    attack: tuple[Weapon, ...] = ()
    attacks: Positive | None = None
    multiattack: tuple[str, ...] = ()
    multiattack_or: tuple[tuple[str, ...], ...] = ()
    """Other mixes that it may make instead."""
    feature: tuple[Feature, ...] = ()
    legendary_actions: Count = 0
    prefers: Preference = "nearest"
    """Whom it goes for, when it plays itself."""
    next_phase: str | None = None
    next_phase_at: Positive | None = None
    defense: tuple[Count, Count] | None = None
    poise: Count | None = None
    resist: dict[Buildup, Count] = {}

    @property
    def mixes(self) -> tuple[tuple[str, ...], ...]:
        return (self.multiattack, *self.multiattack_or) if self.multiattack else ()

    @property
    def longest_mix(self) -> int:
        return max(map(len, self.mixes), default=0)


class Hazard(Definition, frozen=True, kw_only=True):
    symbol: Annotated[str, Meta(min_length=1, max_length=1)]
    damage: tuple[str, ...] = ()
    fall: Count = 0
    save: str | None = None
    half: bool = False
    condition: str | None = None
    duration: str | None = None
    repeat_save: str | None = None
    each_turn: bool = False
    trap: bool = False
    """It looks like floor until it is sprung or revealed."""
    look: Literal["water", "pit"] | None = None


class Prices(Struct, frozen=True, omit_defaults=True):
    ability: Count | None = None
    attunement: tuple[Count, ...] | None = None


class Pack(Struct, frozen=True, omit_defaults=True):
    weapon: tuple[Weapon, ...] = ()
    shield: tuple[Shield, ...] = ()
    armor: tuple[Armor, ...] = ()
    item: tuple[Item, ...] = ()
    feat: tuple[Feat, ...] = ()
    spell: tuple[Spell, ...] = ()
    feature: tuple[Feature, ...] = ()
    classes: tuple[CharacterClass, ...] = field(default=(), name="class")
    monster: tuple[Monster, ...] = ()
    hazard: tuple[Hazard, ...] = ()
    prices: Prices | None = None
    has_own_spell_names: bool = False
    """Without it, as in format 1, a spell and a thing of one name replace each other."""
    is_starter: bool = False
    """It came by `load starter`, so its entries are not the DM's own."""
    is_imported: bool = False
    """It came from a 5e format, which has no word for many of these keys."""
    unread_attacks: tuple[str, ...] = ()
    """Those that an importer kept as text, because it could not be sure of them."""
    unread_blocks: tuple[str, ...] = ()
    """For each that an importer left out: where it is, and why."""
    own_numbers: dict[str, tuple[str, ...]] | None = None
    """Once a house rule is applied: by monster, the keys that kept an earlier pack's numbers."""

    def things(self) -> tuple[Thing, ...]:
        return (
            *self.weapon,
            *self.shield,
            *self.armor,
            *self.item,
            *self.feat,
            *self.feature,
            *self.spell,
        )

    def definitions(self) -> tuple[Definition, ...]:
        return (*self.things(), *self.classes, *self.monster, *self.hazard)

    def sections(self) -> dict[str, tuple[Definition, ...]]:
        return {
            "weapon": self.weapon,
            "shield": self.shield,
            "armor": self.armor,
            "item": self.item,
            "feat": self.feat,
            "spell": self.spell,
            "feature": self.feature,
            "class": self.classes,
            "monster": self.monster,
            "hazard": self.hazard,
        }

    def with_sections(self, sections: Mapping[str, tuple[Definition, ...]]) -> "Pack":
        changes: dict[str, Any] = {
            "classes" if name == "class" else name: found for name, found in sections.items()
        }
        return replace(self, **changes)


SECTIONS: dict[str, type[Definition]] = {
    "weapon": Weapon,
    "shield": Shield,
    "armor": Armor,
    "item": Item,
    "feat": Feat,
    "spell": Spell,
    "feature": Feature,
    "class": CharacterClass,
    "monster": Monster,
    "hazard": Hazard,
}
