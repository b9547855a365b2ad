"""The prose of a stat block, from whatever format, as a monster's attacks and features.

Whatever is not played becomes text on a feature or a note, and so is recalled.
"""

from collections.abc import Sequence

from msgspec import Struct

from darksign.domain import limits, names
from darksign.domain.packs.definitions import SPELLCASTING, VARIANTS, Monster, Weapon
from darksign.domain.packs.importing.wording import actions, attacks, multiattack, prose, traits
from darksign.domain.packs.importing.wording.entries import Entry, is_limited, titled
from darksign.domain.packs.importing.wording.legendary import legendary_action_of
from darksign.domain.packs.importing.wording.moments import with_turn_notes
from darksign.domain.packs.importing.wording.spellcasting import (
    Casting,
    is_spellcasting,
    read_spellcasting,
)
from darksign.domain.packs.merging import placeholder
from darksign.domain.packs.powers import Cost, Feature, Spell
from darksign.domain.structs import replace


class Prose(Struct, frozen=True):
    traits: Sequence[Entry] = ()
    actions: Sequence[Entry] = ()
    bonus_actions: Sequence[Entry] = ()
    reactions: Sequence[Entry] = ()
    legendary_actions: Sequence[Entry] = ()
    legendary_uses: int = 3


class Reading(Struct, frozen=True):
    monster: Monster
    spells: tuple[Spell, ...]
    """A placeholder for each spell that it lists, in case no pack defines it."""
    unread_attacks: tuple[str, ...]


def with_prose(monster: Monster, said: Prose) -> Reading:
    """`monster` has the numbers of the stat block's head. Its `attacks` hold only if the prose
    does not say."""
    reader = _Reader(monster, is_magical=any(map(traits.makes_weapons_magical, said.traits)))
    for entry in said.traits:
        reader.read_trait(entry)
    multiattacks = [it for it in said.actions if _is_multiattack(it)]
    for entry in said.actions:
        if entry not in multiattacks:
            reader.read_action(entry)
    for entry in said.bonus_actions:
        reader.add(
            reader.attacking(entry, "bonus action") or traits.bonus_action_of(entry), "Bonus"
        )
    for entry in said.reactions:
        reader.add(reader.attacking(entry, "reaction") or traits.reaction_of(entry), "Reaction")
    reader.read_multiattacks(multiattacks, " ".join(it.words for it in said.traits))
    usual = list(reader.features)
    for entry in said.legendary_actions:
        attack = reader.attacking(entry, "legendary action")
        reader.add(attack or list(legendary_action_of(entry, reader.weapons, usual)), "Legendary")
    return reader.reading(said.legendary_uses if said.legendary_actions else 0)


def _is_multiattack(entry: Entry) -> bool:
    """The rules give this one its name, and some wordings of it cannot be told otherwise."""
    return entry.name.lower().startswith("multiattack")


class _Reader:
    def __init__(self, monster: Monster, is_magical: bool) -> None:
        self.monster, self.is_magical = monster, is_magical
        self.weapons: list[Weapon] = []
        self.features: list[Feature] = []
        self.casting = Casting()
        self.unread: list[str] = []

    def describe(self, entry: Entry) -> None:
        """What is wholly played is still there to be read."""
        text = f"{self.monster.text} {entry.name}: {entry.words}".strip()
        self.monster = replace(self.monster, text=text)

    def add(self, features: list[Feature], prefix: str) -> None:
        """A name that is taken gains a prefix, as in Legendary Bite."""
        for feature in features:
            name, taken = feature.name, [it.name for it in (*self.weapons, *self.features)]
            if names.exact(name, taken):
                name = f"{prefix} {name}"
            if names.exact(name, taken):
                name = f"{name} {len(taken)}"
            self.features.append(replace(feature, name=name[-limits.NAME.most :]))

    def read_trait(self, entry: Entry) -> None:
        if is_spellcasting(entry):
            self._read_spellcasting(entry)
        elif traits.is_in_the_numbers(entry):
            self.describe(entry)
        else:
            self.add(traits.trait_of(entry), "Other")

    def _read_spellcasting(self, entry: Entry) -> None:
        self.describe(entry)
        self.add([Feature(name=entry.name, notes=read_spellcasting(entry, self.casting))], "Other")

    def read_action(self, entry: Entry) -> None:
        if is_spellcasting(entry):
            self._read_spellcasting(entry)
            return
        title = titled(entry)
        is_attack_roll = attacks.is_attack_roll(entry)
        weapons = list(attacks.weapons_of(entry, self.is_magical)) if is_attack_roll else []
        if weapons and not names.exact(entry.name, (it.name for it in self.weapons)):
            self._add_attack(entry, title, weapons)
            return
        features = self.attacking(entry, "action") or list(actions.features_of(entry, "action"))
        self.add(features, "Other")
        deals_damage = is_attack_roll or prose.MENTIONS_DAMAGE.search(entry.words)
        if deals_damage and not any(it.damage for it in features):
            self.unread.append(f"{self.monster.name}'s {entry.name}")

    def _add_attack(self, entry: Entry, title: Feature, weapons: list[Weapon]) -> None:
        if is_limited(title):
            self.add([title], "Other")
        self.weapons += weapons
        if opening := attacks.limits_of(entry):
            notes = (*self.monster.notes, f"{entry.name}: {opening}")
            self.monster = replace(self.monster, notes=notes)

    def attacking(self, entry: Entry, cost: Cost) -> list[Feature]:
        """An attack roll that is made with `use`."""
        if not attacks.is_attack_roll(entry):
            return []
        feature = actions.as_text(replace(titled(entry), cost=cost), entry.words)
        weapon = next(attacks.weapons_of(entry, self.is_magical), None)
        if weapon is None or not weapon.damage:
            return [feature]
        is_all_told = not (attacks.limits_of(entry) or len(list(attacks.weapons_of(entry))) > 1)
        weapon = weapon if is_all_told else replace(weapon, notes=(entry.words,))
        return [actions.with_attack(feature, weapon)]

    def read_multiattacks(self, entries: list[Entry], trait_words: str) -> None:
        """Several, such as one for each of its forms, are read as alternatives."""
        if not entries:
            return
        plain = [it for it in self.weapons if not self._is_a_variant(it)]
        others = [it.name for it in self.features if it.cost == "action" or self._casts(it)]
        text = " Or ".join(f"{it.words.removesuffix('.')}." for it in entries)
        read = multiattack.read_multiattack(text, plain, others, trait_words)
        if read:
            monster = replace(
                self.monster, multiattack=read.mixes[0], multiattack_or=read.mixes[1:]
            )
            count = read.attacks if read.attacks < monster.longest_mix else None
            self.monster = replace(monster, attacks=count)
        for entry in entries:
            if read and read.is_exact and entry.title.strip(". ").isalpha():
                self.describe(entry)
            elif entry.words:
                self.add([Feature(name=entry.title.strip(". "), text=entry.words)], "Other")

    def _is_a_variant(self, weapon: Weapon) -> bool:
        variant, _, name = weapon.name.partition(" ")
        return variant in VARIANTS and any(it.name == name for it in self.weapons)

    def _casts(self, feature: Feature) -> bool:
        return feature.name.endswith(SPELLCASTING) and bool(self.casting.levels)

    def reading(self, legendary_uses: int) -> Reading:
        casting = self.casting
        # Attack rolls come first, since the first attack is the one that a monster wields.
        with_saves = filter(None, map(actions.as_an_attack, self.features))
        by_name = {names.key(it.name): it for it in reversed((*self.weapons, *with_saves))}
        monster = replace(
            self.monster,
            attack=tuple(map(with_turn_notes, reversed(by_name.values()))),
            feature=tuple(map(with_turn_notes, self.features)),
            legendary_actions=legendary_uses,
            spells=casting.spells,
            spellcasting=casting.spellcasting if casting.levels else None,
        )
        spells = tuple(placeholder(name, level) for name, level in casting.levels.items())
        return Reading(monster, spells, tuple(self.unread))
