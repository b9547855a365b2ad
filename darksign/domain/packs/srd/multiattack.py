"""How many attacks a stat block's Multiattack makes."""

import re
from typing import Any

from darksign.domain.dice.notation import parse_dice
from darksign.domain.errors import NotUnderstood
from darksign.domain.packs.srd.shapes import SrdAction, SrdTrait

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def attacks_per_action(actions: list[SrdAction], traits: list[SrdTrait]) -> int:
    """The most that any form of it allows."""
    is_attack_by_name = {action.name: action.is_attack_roll for action in actions}

    def count(step: dict[str, Any]) -> int:
        if isinstance(step.get("items"), list):
            return sum(count(each) for each in step["items"] if isinstance(each, dict))
        # A step does not always spell the name as its action does.
        seems_an_attack = step.get("type") in ("melee", "ranged", None)
        is_attack = is_attack_by_name.get(str(step.get("action_name")), seems_an_attack)
        return _most(str(step.get("count", 1)), traits) if is_attack else 0

    forms = [{"items": action.actions} for action in actions]
    for action in actions:
        forms += action.action_options.among.options if action.action_options else []
    return max([1, *map(count, forms)])


def _most(count: str, traits: list[SrdTrait]) -> int:
    """A count may be dice, or prose such as "Number of Heads", which a trait then gives."""
    try:
        return parse_dice(count).ceiling()
    except NotUnderstood:
        limbs = re.escape(count.lower().rpartition(" ")[2])
        text = " ".join(trait.words for trait in traits)
        said = re.search(rf"has ({'|'.join(NUMBERS)}) {limbs}", text)
        return NUMBERS.index(said[1]) + 1 if said else 1
