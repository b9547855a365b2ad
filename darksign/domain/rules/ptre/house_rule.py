"""An imported monster, brought down to PtRE's scale, where a character's HP is their CON.

5e's numbers grow with level and PtRE's hardly do, so the larger a number, the more it shrinks.
"""

import math
from typing import Any, TypeVar

from darksign.domain.dice.notation import damage_parts, parse_dice, tell_damage
from darksign.domain.packs.basics import Rider, Strike
from darksign.domain.packs.definitions import Monster, Weapon
from darksign.domain.packs.house_rules import HouseRule
from darksign.domain.packs.powers import Power, Spellcasting
from darksign.domain.structs import replace

StepT = TypeVar("StepT", bound=Strike | Rider)

PLAIN_HP, PLAIN_DAMAGE, PLAIN_SOULS = 10, 3, 16
"""Up to these, a number stays as it is."""
SIZES_OF_DICE = (2, 4, 6, 8, 10, 12)
AP_FOR_TWO_ATTACKS, AP_FOR_A_SAVE = 4, 3


def _for_ptre(monster: Monster) -> Monster:
    has_multiattack = monster.longest_mix > 1 or (monster.attacks or 1) > 1
    return replace(
        monster,
        hp=round(_shrunk(monster.hp, PLAIN_HP)),
        souls=round(_shrunk(monster.souls, PLAIN_SOULS)),
        ac=monster.ac and _nearer_ten(monster.ac),
        ap=AP_FOR_TWO_ATTACKS if has_multiattack else None,
        attack=tuple(map(_attack, monster.attack)),
        feature=tuple(map(_step, monster.feature)),
        spellcasting=monster.spellcasting and _casting(monster.spellcasting),
    )


def _shrunk(number: float, plain: int) -> float:
    return min(number, math.sqrt(number * plain))


def _nearer_ten(number: int) -> int:
    return min(number, 10 + (number - 10) // 2)


def _casting(casting: Spellcasting) -> Spellcasting:
    dc, to_hit = casting.dc, casting.to_hit
    return replace(casting, dc=dc and _nearer_ten(dc), to_hit=to_hit and to_hit // 2)


def _attack(attack: Weapon) -> Weapon:
    return replace(
        _step(attack),
        ap=AP_FOR_A_SAVE if attack.save else attack.ap,
        versatile=attack.versatile and _damage((attack.versatile,))[0],
    )


def _step(step: StepT) -> StepT:
    changes: dict[str, Any] = {
        "damage": _damage(step.damage),
        **{key: _save(getattr(step, key)) for key in ("save", "repeat_save", "escape")},
    }
    if isinstance(step, Strike):
        changes["to_hit"] = step.to_hit and step.to_hit // 2
        changes["riders"] = tuple(map(_step, step.riders))
    if isinstance(step, Power) and step.heal:
        changes["heal"] = _damage((step.heal,))[0]
    return replace(step, **changes)


def _save(save: int | str | None) -> int | str | None:
    if isinstance(save, int):
        return _nearer_ten(save)
    ability, _, dc = (save or "").partition(" ")
    return f"{ability} {_nearer_ten(int(dc))}" if dc.isdigit() else save


def _damage(damage: tuple[str, ...]) -> tuple[str, ...]:
    """Each type keeps its share of the whole."""
    parts = [part for text in damage for part in damage_parts(text)]
    averages = [
        parse_dice(dice).value(lambda pool: pool.count * (pool.sides + 1) // 2) for dice, _ in parts
    ]
    whole = float(sum(averages))
    if whole <= PLAIN_DAMAGE:
        return damage
    share = _shrunk(whole, PLAIN_DAMAGE) / whole
    return tuple(
        tell_damage([(_dice_near(float(average) * share), damage_type)])
        for average, (_, damage_type) in zip(averages, parts, strict=True)
    )


def _dice_near(average: float) -> str:
    """One die if any is large enough, or else so many d6."""
    if average > 6.5:
        return f"{min(100, round(average / 3.5))}d6"
    return f"1d{min(SIZES_OF_DICE, key=lambda sides: abs((sides + 1) / 2 - average))}"


HOUSE_RULE = HouseRule(
    "HP, AC, souls, bonuses to hit, damage and DCs scaled down, and 4 AP for a Multiattack",
    _for_ptre,
    keys=("hp", "ac", "souls", "ap"),
    attack_keys=("to_hit", "damage", "versatile", "save", "repeat_save", "ap"),
)
