"""A stat block's actions: which become attacks, and which stay as text."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from darksign.domain.dice.notation import parse_dice
from darksign.domain.errors import NotUnderstood
from darksign.domain.packs.definitions import Trait, Weapon
from darksign.domain.packs.srd.shapes import Choice, Named, SrdDamage

REACH = re.compile(r"reach (\d+)")
RANGE = re.compile(r"ranged? (\d+)(?: ?ft\.)?(?: ?/ ?(\d+))?")
AREA = re.compile(r"(\d+)[- ](?:foot|feet|ft)")
UNSTATED_AREA = 5

# An attack that says this and no more leaves nothing for the DM to do.
_DAMAGE = r"\d+(?: \([^)]*\))? \w+ damage"
PLAIN_ATTACK = re.compile(
    rf"[\w ]+ Attack: [+-]\d+ to hit, [\w /.]+, one (?:target|creature)\. "
    rf"Hit: {_DAMAGE}(?: plus {_DAMAGE})*\."
)


class SrdSave(Struct):
    dc_type: Named
    dc_value: int
    success_type: str = "none"


class SrdAction(Struct):
    name: str
    desc: str = ""
    attack_bonus: int | None = None
    damage: list[SrdDamage] = []
    dc: SrdSave | None = None
    usage: dict[str, Any] | None = None
    options: Choice | None = None
    actions: list[dict[str, Any]] = []
    action_options: Choice | None = None

    @property
    def is_attack_roll(self) -> bool:
        """A few actions carry an attack bonus although they are no attack."""
        return self.attack_bonus is not None and ("to hit" in self.desc or not self.desc)

    @property
    def is_fully_automated(self) -> bool:
        is_plain = PLAIN_ATTACK.fullmatch(self.desc.strip())
        return self.is_attack_roll and bool(is_plain and self.damage) and self.usage is None

    @property
    def note(self) -> str:
        usage = self.usage or {}
        said = (usage.get(key) for key in ("times", "type", "min_value"))
        limit = f" ({' '.join(str(it) for it in said if it)})" if usage else ""
        return f"{self.name}{limit}: {' '.join(self.desc.split())}"


def attacks_from(actions: list[SrdAction]) -> tuple[Weapon, ...]:
    """Attack rolls come first, since the first attack is the one that a monster wields."""
    weapons = [_attack_roll(action) for action in actions if action.is_attack_roll]
    for action in actions:
        for each in _with_its_options(action):
            if each.dc and _damage_of(each) and not action.is_attack_roll:
                weapons.append(_save_attack(each, each.dc))
    by_name: dict[str, Weapon] = {}
    for weapon in weapons:
        by_name.setdefault(weapon.name, weapon)
    return tuple(by_name.values())


def _with_its_options(action: SrdAction) -> Iterator[SrdAction]:
    yield action
    for option in action.options.among.options if action.options else ():
        if "name" in option:
            yield msgspec.convert({"desc": action.desc} | option, SrdAction, strict=False)


def _attack_roll(action: SrdAction) -> Weapon:
    opening = action.desc.partition("Hit:")[0]
    reach, ranges = REACH.search(opening), RANGE.search(opening)
    traits: list[Trait] = ["thrown"] if reach and ranges else []
    traits += ["magical"] if "Spell Attack" in opening else []
    return Weapon(
        name=action.name,
        to_hit=action.attack_bonus,
        damage=_damage_of(action),
        reach=int(reach[1]) if reach else 5,
        range=(int(ranges[1]), int(ranges[2] or ranges[1])) if ranges else None,
        traits=tuple(traits),
    )


def _save_attack(action: SrdAction, save: SrdSave) -> Weapon:
    lengths = [int(feet) for feet in AREA.findall(action.desc)]
    return Weapon(
        name=action.name,
        to_hit=0,
        damage=_damage_of(action),
        reach=max(lengths, default=UNSTATED_AREA),
        save=f"{save.dc_type.name} {save.dc_value}",
        half=save.success_type == "half",
    )


def _damage_of(action: SrdAction) -> tuple[str, ...]:
    """Only what every hit deals. The list also holds what a save or a disease brings later."""
    parts = [_first_choice(part) for part in action.damage]
    parts = [part for part in parts if part.damage_dice and part.dc is None]
    first_sentence = "".join(action.desc.partition("Hit:")[2].partition(". ")[0].split())
    is_all_dealt = not (action.is_attack_roll and action.desc)

    def is_added(part: SrdDamage) -> bool:
        dice = re.escape("".join(str(part.damage_dice).split()))
        return bool(re.search(rf"(plus|and)(\d+\()?{dice}", first_sentence))

    return tuple(it.text for it in parts if it is parts[0] or is_all_dealt or is_added(it))


def _first_choice(part: SrdDamage) -> SrdDamage:
    if part.among and part.among.options:
        return msgspec.convert(part.among.options[0], SrdDamage, strict=False)
    return part


def attacks_per_action(actions: list[SrdAction]) -> int:
    """The most that any form of its Multiattack allows."""
    no_attacks = {action.name for action in actions if not action.is_attack_roll}

    def count(item: dict[str, Any]) -> int:
        if isinstance(item.get("items"), list):
            return sum(count(each) for each in item["items"] if isinstance(each, dict))
        is_attack = item.get("type") != "ability" and str(item.get("action_name")) not in no_attacks
        return _most(str(item.get("count", 1))) if is_attack else 0

    forms = [{"items": action.actions} for action in actions]
    forms += [
        it for each in actions if each.action_options for it in each.action_options.among.options
    ]
    return max([1, *map(count, forms)])


def _most(count: str) -> int:
    """A count may be dice, or prose such as "Number of Heads"."""
    try:
        return parse_dice(count).ceiling()
    except NotUnderstood:
        return 1
