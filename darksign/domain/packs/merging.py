"""Laying an imported pack over the loaded ones, so that what 5e has no word for is kept."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from darksign.domain.packs.basics import ANY_DISTANCE, Definition, keys_given
from darksign.domain.packs.catalog import Catalog
from darksign.domain.packs.definitions import Armor, Monster, Pack, Shield, Weapon
from darksign.domain.packs.powers import Spell
from darksign.domain.structs import replace

DefinitionT = TypeVar("DefinitionT", bound=Definition)

# What a 5e source settles even by saying nothing: a sword with no range has none.
SETTLED_BY_SILENCE: dict[type[Definition], tuple[str, ...]] = {
    Weapon: (
        *("damage", "ability", "to_hit", "reach", "range"),
        *("save", "half", "condition", "duration", "repeat_save", "versatile"),
        *("target_turn_notes", "user_turn_notes"),
    ),
    Shield: ("ac",),
    Armor: ("ac", "kind", "slot", "strength", "noisy"),
    Monster: (
        *("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        *("souls", "speed", "fly", "size", "shield", "armor", "prof", "skills", "bonuses"),
        *("resistant", "vulnerable", "immune", "attack", "notes", "type", "feature"),
        *("attacks", "multiattack", "multiattack_or", "legendary_actions", "spellcasting"),
    ),
}
TRAITS_IN_5E = ("finesse", "thrown", "two-handed")

NOT_DEFINED = "No pack defines this spell yet. Load the SRD's spells, or play it from the book."
SRD_SUFFIX = " (SRD)"
"""An imported spell gains it when its name belongs to another spell."""


def placeholder(name: str, level: int) -> Spell:
    """For a spell that a monster lists. It gives way to any real one, loaded before or after."""
    return Spell(name=name, level=level, text=NOT_DEFINED, range=ANY_DISTANCE)


def is_placeholder(definition: Definition) -> bool:
    return definition.text == NOT_DEFINED


def laid_over(pack: Pack, catalog: Catalog) -> Pack:
    """An entry whose name is taken by another kind of thing is left out."""
    renamed = renamed_spells(pack, catalog)
    pack = replace(pack, monster=tuple(_with_spells_renamed(it, renamed) for it in pack.monster))
    sections: dict[str, Any] = {}
    for section, definitions in replace(pack, spell=()).sections().items():
        pairs = ((catalog.replaced_by(new), new) for new in definitions)
        sections[section] = tuple(
            _merged(old, new, catalog) if old else new
            for old, new in pairs
            if old is None or type(old) is type(new)
        )
    spells = (replace(it, name=renamed.get(it.name, it.name)) for it in pack.spell)
    sections["spell"] = tuple(_spells_to_load(spells, catalog))
    return pack.with_sections(sections)


def _written_spells(catalog: Catalog) -> dict[str, Spell]:
    """As the starter and the DM's packs last gave them, whatever was imported since."""
    packs = (pack for pack in catalog.packs.values() if not pack.is_imported)
    return {spell.name: spell for pack in packs for spell in pack.spell}


def renamed_spells(pack: Pack, catalog: Catalog) -> dict[str, str]:
    """Those whose name is the DM's own spell's, or a Dark Souls spell's such as Heal."""
    written = _written_spells(catalog)
    of_a_starter = {id(spell) for it in catalog.starters for spell in it.spell}

    def is_another(old: Spell, new: Spell) -> bool:
        if is_placeholder(new):  # 5e's spells have no price, and a list may give no level.
            return bool(old.price and new.level and old.level != new.level)
        return id(old) not in of_a_starter or old.level != new.level

    taken = (it for it in pack.spell if it.name in written and is_another(written[it.name], it))
    return {it.name: it.name + SRD_SUFFIX for it in taken}


def _with_spells_renamed(monster: Monster, renamed: dict[str, str]) -> Monster:
    def now(name: str) -> str:
        return renamed.get(name, name)

    if casting := monster.spellcasting:
        per_day = {now(name): times for name, times in casting.per_day.items()}
        casting = replace(casting, at_will=tuple(map(now, casting.at_will)), per_day=per_day)
    return replace(monster, spells=tuple(map(now, monster.spells)), spellcasting=casting)


def _spells_to_load(spells: Iterable[Spell], catalog: Catalog) -> Iterator[Spell]:
    written = _written_spells(catalog)
    for new in spells:
        old = catalog.replaced_by(new)
        if old is None:
            yield new
        elif not isinstance(old, Spell):
            continue
        elif is_placeholder(new):
            if is_placeholder(old) and new.level > old.level:
                yield new
        else:
            yield _with_text(written[new.name], new.text) if new.name in written else new


def _with_text(spell: Spell, text: str) -> Spell:
    """A starter's spell plays as it did. If it is only text, that says how to play it here."""
    advice = (spell.text,) if spell.text and not spell.is_automated else ()
    return replace(spell, text=text, notes=(*advice, *spell.notes))


def without_the_dms_own(starter: Pack, catalog: Catalog) -> Pack:
    """A starter pack, less each entry whose name the DM has loaded from another file."""
    packs, starters = catalog.packs.values(), catalog.starters
    replaceable = {id(it) for pack in starters for it in pack.definitions()}

    def is_wanted(new: Definition) -> bool:
        old = catalog.replaced_by(new)
        return old is None or id(old) in replaceable or is_placeholder(old)

    sections = {name: tuple(filter(is_wanted, it)) for name, it in starter.sections().items()}
    has_own_prices = any(pack.prices for pack in packs if pack not in starters)
    return replace(
        starter.with_sections(sections), prices=None if has_own_prices else starter.prices
    )


def _merged(old: DefinitionT, new: DefinitionT, catalog: Catalog) -> DefinitionT:
    spoken_of = (*keys_given(new), *SETTLED_BY_SILENCE.get(type(new), ()))
    changes: dict[str, Any] = {key: getattr(new, key) for key in spoken_of}
    if isinstance(old, Weapon) and isinstance(new, Weapon):
        kept = (trait for trait in old.traits if trait not in TRAITS_IN_5E)
        changes["traits"] = tuple(dict.fromkeys((*new.traits, *kept)))
    if isinstance(old, Monster) and isinstance(new, Monster):
        changes |= _arms(old, new, catalog)
    return replace(old, **changes)


def _arms(old: Monster, new: Monster, catalog: Catalog) -> dict[str, Any]:
    """Its old gear stays, but must not overrule the attacks and the AC that were imported."""
    old_attacks = {attack.name: attack for attack in old.attack}
    attacks = tuple(
        replace(_merged(old_attacks[it.name], it, catalog), notes=it.notes, riders=it.riders)
        if it.name in old_attacks
        else it
        for it in new.attack
    )
    own_features = {it.name for it in new.feature}
    gear = [catalog.thing(name) for name in old.gear]
    has_shield = any(isinstance(thing, Shield) for thing in gear)
    return {
        "attack": attacks,
        "features": tuple(it for it in old.features if it not in own_features),
        "gear": tuple(it.name for it in gear if not (attacks and isinstance(it, Weapon))),
        "shield": (new.shield or 0) if has_shield else new.shield,
    }
