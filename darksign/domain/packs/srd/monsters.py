"""An SRD stat block as a monster. Whatever cannot be automated is kept as a note."""

import re
from typing import Any

from msgspec import Struct

from darksign.domain import names
from darksign.domain.packs.definitions import Monster
from darksign.domain.packs.srd.actions import attacks_from, is_fully_automated
from darksign.domain.packs.srd.multiattack import attacks_per_action
from darksign.domain.packs.srd.shapes import Named, SrdAction, SrdTrait
from darksign.domain.vocabulary import DAMAGE_TYPES, SIZES

SHIELD_BONUS = 2
# One with a bracket after it, such as "(from stoneskin)", holds only while a spell does.
FROM_NONMAGICAL = re.compile(r"(.*) from nonmagical (?:weapons|attacks)([^(]*)")
ARMOR_KINDS = {
    "heavy": re.compile(r"ring mail|chain mail|splint|(?<!half )(?<!breast)plate"),
    "medium": re.compile(r"hide|chain shirt|scale mail|breastplate|half plate"),
    "light": re.compile(r"padded|leather"),
}


class SrdArmorClass(Struct):
    value: int
    type: str = ""
    armor: list[Named] = []
    desc: str = ""
    spell: Named | None = None
    condition: Named | None = None

    @property
    def source(self) -> str:
        named = [it.name for it in (*self.armor, self.spell, self.condition) if it]
        return ", ".join(filter(None, [*named, self.desc])).lower() or self.type

    @property
    def has_shield(self) -> bool:
        return self.spell is None and "shield" in self.source


class SrdProficiency(Struct):
    value: int
    proficiency: Named


class SrdMonster(Struct):
    name: str
    hit_points: int
    armor_class: list[SrdArmorClass] | int
    size: str = "Medium"
    type: str = ""
    subtype: str | None = None
    alignment: str = ""
    desc: str = ""
    speed: dict[str, str | bool | int] = {}
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    proficiencies: list[SrdProficiency] = []
    damage_vulnerabilities: list[str] = []
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    condition_immunities: list[Named] = []
    senses: dict[str, Any] = {}
    languages: str = ""
    challenge_rating: float = 0
    proficiency_bonus: int = 2
    xp: int = 0
    forms: list[Named] = []
    special_abilities: list[SrdTrait] = []
    actions: list[SrdAction] = []
    reactions: list[SrdTrait] = []
    legendary_actions: list[SrdTrait] = []


def monster_from(block: SrdMonster) -> Monster:
    notes: list[str] = []
    worn = _usual_armor_class(block, notes)
    shield = SHIELD_BONUS if worn.has_shield else None
    immune = _damage_types("Immune", block.damage_immunities, notes)
    size: Any = names.match_exactly(block.size, SIZES, "size")
    armor: Any = next((kind for kind, it in ARMOR_KINDS.items() if it.search(worn.source)), None)
    return Monster(
        name=block.name,
        text=_description(block),
        hp=block.hit_points,
        souls=block.xp,
        strength=block.strength,
        dexterity=block.dexterity,
        constitution=block.constitution,
        intelligence=block.intelligence,
        wisdom=block.wisdom,
        charisma=block.charisma,
        speed=_speed(block, notes),
        size=size,
        ac=worn.value - (shield or 0),
        shield=shield,
        armor=armor,
        prof=block.proficiency_bonus,
        bonuses={it.proficiency.name.rpartition(": ")[2]: it.value for it in block.proficiencies},
        resistant=_damage_types("Resistant", block.damage_resistances, notes),
        vulnerable=_damage_types("Vulnerable", block.damage_vulnerabilities, notes),
        immune=(*immune, *(condition.name for condition in block.condition_immunities)),
        attack=attacks_from(block.actions, block.special_abilities),
        attacks=attacks_per_action(block.actions, block.special_abilities),
        notes=(*notes, *_action_notes(block)),
    )


def _usual_armor_class(block: SrdMonster, notes: list[str]) -> SrdArmorClass:
    """The first listed, unless another is the same with a shield raised."""
    if isinstance(block.armor_class, int):
        return SrdArmorClass(block.armor_class)
    listed = block.armor_class or [SrdArmorClass(10)]
    usual = next((it for it in listed if it.has_shield), listed[0])
    covered = (usual.value, usual.value - SHIELD_BONUS * usual.has_shield)
    notes += [f"AC {it.value} with {it.source}." for it in listed if it.value not in covered]
    return usual


def _speed(block: SrdMonster, notes: list[str]) -> int:
    """Its walking speed or, if it cannot walk, its fastest."""
    found = ((way, re.match(r"\d{1,9}", str(said))) for way, said in block.speed.items())
    feet = {way: int(number[0]) for way, number in found if number}
    if block.speed.keys() - {"walk"}:
        ways = (way if said is True else f"{way} {said}" for way, said in block.speed.items())
        notes.append(f"Speed: {', '.join(ways)}")
    return feet.get("walk") or max(feet.values(), default=0)


def _damage_types(label: str, listed: list[str], notes: list[str]) -> tuple[str, ...]:
    types = []
    for prose in (it.strip().lower() for it in listed):
        if prose in DAMAGE_TYPES:
            types.append(prose)
            continue
        nonmagical = FROM_NONMAGICAL.fullmatch(prose)
        if nonmagical:
            types += [
                f"nonmagical {it}" for it in DAMAGE_TYPES if it in names.words_of(nonmagical[1])
            ]
        if not nonmagical or nonmagical[2]:
            notes.append(f"{label}: {prose}.")
    return tuple(types)


def _action_notes(block: SrdMonster) -> list[str]:
    return [
        *(trait.note for trait in block.special_abilities),
        *(action.note for action in block.actions if not is_fully_automated(action)),
        *(f"Reaction, {action.note}" for action in block.reactions),
        *(f"Legendary, {action.note}" for action in block.legendary_actions),
        *(f"Another form: {form.name}" for form in block.forms),
    ]


def _description(block: SrdMonster) -> str:
    senses = ", ".join(f"{sense.replace('_', ' ')} {said}" for sense, said in block.senses.items())
    facts = [
        ", ".join(filter(None, (block.type, block.subtype, block.alignment))).capitalize(),
        f"Challenge {block.challenge_rating:g}",
        senses and f"Senses: {senses}",
        block.languages and f"Languages: {block.languages}",
        " ".join(block.desc.split()),
    ]
    return " ".join(f"{fact.removesuffix('.')}." for fact in facts if fact)
