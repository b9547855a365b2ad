"""The one query for all that modifies a creature: its effects, gear, feats and features."""

from collections.abc import Iterator

from msgspec import Struct

from darksign.domain.engine.system import Parts
from darksign.domain.mechanics import named_numbers
from darksign.domain.packs import amounts
from darksign.domain.packs.basics import Thing
from darksign.domain.packs.definitions import Armor, Feat, Item, Shield, Weapon, gives_effects
from darksign.domain.packs.effects import NO_EFFECTS, OF_THE_HOLDER, Effects
from darksign.domain.packs.powers import Power
from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game
from darksign.domain.stored.values import Effect
from darksign.domain.structs import replace


class Modifier(Struct, frozen=True):
    name: str
    effects: Effects
    is_secret: bool
    """Players must not be told its name."""
    origin: Thing | Effect


def of(game: Game, creature: Creature) -> list[Modifier]:
    """Those that are at work now. What a roll must be like is for the roll to check."""
    found = []
    for thing in _things_at_work(game, creature):
        if _suits_its_holder(game, creature, thing.effects):
            effects = filled(game, creature, thing.effects)
            found.append(Modifier(thing.name, effects, is_unknown(creature, thing.name), thing))
    for effect in creature.effects:
        if _suits_its_holder(game, creature, effect.modifiers):
            found.append(Modifier(effect.name, effect.modifiers, effect.secret, effect))
    return found


def with_auras(game: Game, creature: Creature) -> list[Modifier]:
    """Its own, and those of allies near enough. Auras of one name do not add up."""
    found = of(game, creature)
    for ally in game.present_in(creature.area) if creature.square else ():
        if ally.side != creature.side or ally.state != "up":
            continue
        for aura in game.features_of(ally):
            is_near = aura.aura and 0 < (creature.feet_to(ally) or 0) <= aura.aura
            if is_near and all(it.name != aura.name for it in found):
                is_secret = is_unknown(ally, aura.name) or game.is_unseen(ally)
                found.append(Modifier(aura.name, filled(game, ally, aura.effects), is_secret, aura))
    return found


def filled(game: Game, creature: Creature, effects: Effects) -> Effects:
    if not amounts.needs_numbers(effects):
        return effects
    return amounts.filled(effects, named_numbers.of(game, creature))


def is_unknown(creature: Creature, name: str) -> bool:
    """Players know nothing of what a foe has."""
    return not creature.is_player or name in creature.secret_gains


def _things_at_work(game: Game, creature: Creature) -> Iterator[Thing]:
    learned = map(game.catalog.learned, creature.learned)
    for thing in (*learned, *map(game.catalog.thing, creature.carried)):
        if thing.effects != NO_EFFECTS and _is_working(thing, creature):
            yield thing
    for feature in game.features_of(creature):
        if not (feature.cost or feature.trigger) and feature.effects != NO_EFFECTS:
            yield feature


def _is_working(thing: Thing, creature: Creature) -> bool:
    if isinstance(thing, Power) or gives_effects(thing):
        return False
    if isinstance(thing, Feat):
        return creature.form == "human" or not thing.human_only
    is_thrown_from_the_bag = isinstance(thing, Weapon) and "single-use" in thing.traits
    if is_thrown_from_the_bag and replace(thing.effects, attack=0, damage=()) == NO_EFFECTS:
        return True
    return isinstance(thing, Item) or thing.name in creature.equipped


def _suits_its_holder(game: Game, creature: Creature, effects: Effects) -> bool:
    needed = OF_THE_HOLDER.intersection(effects.when)
    if not needed:
        return True
    worn = [game.catalog.thing(name) for name in creature.equipped]
    armor = [it for it in worn if isinstance(it, Armor) and it.slot == "body"]
    facts = {"armored" if armor else "unarmored"}
    if not any(it.kind == "heavy" for it in armor):
        facts.add("no-heavy-armor")
    if not any(isinstance(it, Shield) for it in worn):
        facts.add("no-shield")
    return needed <= facts


def parts(game: Game, creature: Creature, key: str, only_effects: bool = False) -> Parts:
    """What they add to one number of the sheet, such as "ac"."""
    found: Parts = []
    for modifier in of(game, creature):
        counts = isinstance(modifier.origin, Effect) or not only_effects
        if counts and (bonus := getattr(modifier.effects, key)):
            found.append((modifier.name, bonus))
    return found


def total(game: Game, creature: Creature, key: str) -> int:
    return sum(bonus for _, bonus in parts(game, creature, key))


def has(game: Game, creature: Creature, key: str, member: str) -> bool:
    """Whether one of their lists, such as "evades", has that member."""
    return any(member in getattr(it.effects, key) for it in of(game, creature))


def with_resistances(game: Game, creature: Creature) -> Creature:
    """The creature as damage and conditions find it."""
    for effects in (it.effects for it in with_auras(game, creature)):
        creature = replace(
            creature,
            resistant=creature.resistant + effects.resistant,
            vulnerable=creature.vulnerable + effects.vulnerable,
            immune=creature.immune + effects.immune,
        )
    return creature
