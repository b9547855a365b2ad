"""Damage, as a stat block's sentences give it.

The files also list each action's damage, but the lists mix what every hit deals with what a save
or a disease brings, and leave out the alternatives. So the sentences come first.
"""

import re

from msgspec import Struct

from darksign.domain.vocabulary import DAMAGE_TYPES

_TYPE = "|".join(DAMAGE_TYPES)
_DAMAGE = (
    rf"(?P<average>\d+) ?(?:\((?P<dice>[\dd +\u2212\u2013-]+)\))? ?(?P<type>{_TYPE})"
    rf"(?P<choice> or (?:{_TYPE}))?(?: ?damage)?"
)
DAMAGE = re.compile(_DAMAGE, re.IGNORECASE)
ADDED = re.compile(rf",? (?:plus|and) {_DAMAGE}", re.IGNORECASE)
ALTERNATIVE = re.compile(
    rf"(?: in melee)?,? (?:or )?{_DAMAGE} "
    r"(?P<when>(?:if|while|with|at range)\b.*?)(?=[,.]| plus |$)",
    re.IGNORECASE,
)
LATER = re.compile(r" at the (?:start|end) of")
SOMETIMES = re.compile(r" (?:if|while|against|at the)\b")

# The word that goes before an attack's name, by the words that say when it deals other damage.
VARIANTS = {
    "two hands": "Two-handed",
    "half of its hit points": "Weakened",
    "at range": "Thrown",
    "enlarged": "Enlarged",
    "shillelagh": "Enchanted",
}


class Hit(Struct, frozen=True):
    damage: tuple[str, ...]
    variants: dict[str, tuple[str, ...]] = {}
    rider: str = ""
    """Whatever else it says."""


def read_hit(text: str) -> Hit | None:
    """Read what follows "Hit:". None if that does not open with damage."""
    first = DAMAGE.match(text)
    if first is None:
        return None
    damage, alternatives, end = [first], {}, first.end()
    while found := ADDED.match(text, end) or ALTERNATIVE.match(text, end):
        if found.re is ADDED:
            if SOMETIMES.match(text, found.end()):
                break
            damage.append(found)
        elif variant := next((VARIANTS[it] for it in VARIANTS if it in found["when"]), None):
            alternatives[variant] = found
        else:
            break
        end = found.end()
    parts = tuple(map(_notation, damage))
    variants = {name: (_notation(it), *parts[1:]) for name, it in alternatives.items()}
    rider = text if any(it["choice"] for it in damage) else text[end:].lstrip(",. ")
    return Hit(parts, variants, rider)


def damage_on_a_failed_save(text: str) -> tuple[str, ...] | None:
    """The first damage named, unless it comes turn by turn. None if the text names none."""
    first = DAMAGE.search(text)
    hit = first and read_hit(text[first.start() :])
    if not (first and hit):
        return None
    return () if LATER.match(text, first.end()) else hit.damage


def _notation(found: re.Match[str]) -> str:
    dice = found["dice"] or found["average"]
    return f"{dice.replace(' ', '')} {found['type']}".lower()
