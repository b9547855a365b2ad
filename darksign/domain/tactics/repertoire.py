"""What a creature can fight with, and roughly what each thing is good for, by its pack entry."""

from msgspec import Struct

from darksign.domain.dice.notation import parse_dice, split_damage
from darksign.domain.grid.areas import read_area
from darksign.domain.grid.squares import FEET_PER_SQUARE
from darksign.domain.mechanics import gear, named_numbers, strikes
from darksign.domain.packs.amounts import filled_text
from darksign.domain.packs.basics import Strike
from darksign.domain.packs.definitions import Item, Weapon, gives_effects
from darksign.domain.packs.powers import Feature, Power, Spell
from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game

USUAL_AC = 13
USUAL_PROFICIENCY = 2
FAILS_A_SAVE = 0.55
HELP_IN_A_FIGHT = ("ac", "attack", "attacks", "damage", "defense", "resistant")
"""The modifiers that are worth a spell or a feature."""


class Means(Struct, frozen=True):
    """A weapon, a spell or a feature, with its user's numbers written in."""

    strike: Strike
    damage: tuple[tuple[float, str | None], ...]
    """The average of each type."""
    chance: float
    """The share of that which a usual target takes."""
    reach: int
    """In feet, short of long range."""
    is_limited: bool

    @property
    def average(self) -> float:
        return self.chance * sum(amount for amount, _ in self.damage)


class Repertoire(Struct, frozen=True):
    attacks: list[Means]
    """The usual weapon is first."""
    legendary: list[Means]
    heals: list[Means]
    boosts: list[Means]
    """They give an effect that helps in a fight."""
    surges: list[Means]
    """They give another action or attack."""
    potions: list[str]
    favourite: Means
    """The usual weapon, or a better spell. It says how near its user likes to stand."""

    @property
    def is_shooter(self) -> bool:
        return not self.favourite.strike.is_melee


def repertoire_of(game: Game, creature: Creature) -> Repertoire:
    weapons = [_means(creature, it) for it in _weapons_of(game, creature)]
    chosen = (it for it in powers_of(game, creature) if _is_chosen(it))
    powers = [named_numbers.as_used(game, creature, it) for it in chosen]
    own_turn = [it for it in powers if not _is_legendary(it)]
    attacks = [_means(creature, it) for it in own_turn if _is_an_attack(it)]
    spells = [it for it in attacks if isinstance(it.strike, Spell)]
    return Repertoire(
        attacks=weapons + attacks,
        legendary=[_means(creature, it) for it in powers if _is_legendary(it) and it.is_harmful],
        heals=[_means(creature, it) for it in own_turn if _is_a_heal(it)],
        boosts=[_means(creature, it) for it in own_turn if _is_a_boost(it)],
        surges=[_means(creature, it) for it in own_turn if _is_a_surge(it)],
        potions=[it.name for it in gear.of_sort(game, creature.carried, Item) if it.heal],
        favourite=max([weapons[0], *spells], key=lambda it: it.average),
    )


def powers_of(game: Game, creature: Creature) -> list[Power]:
    return [*gear.of_sort(game, creature.learned, Spell), *game.features_of(creature)]


def has_a_use_for(power: Power) -> bool:
    """Whether these tactics would ever choose it."""
    if _is_legendary(power):
        return power.is_harmful
    sorts = (_is_an_attack, _is_a_heal, _is_a_boost, _is_a_surge)
    return _is_chosen(power) and any(is_such(power) for is_such in sorts)


def _weapons_of(game: Game, creature: Creature) -> list[Weapon]:
    ready = gear.weapons_of(game, creature)
    fist = gear.unarmed_strike(game, creature)
    if fist != gear.UNARMED or not any(it.is_melee for it in ready):
        ready.append(fist)
    in_the_bag = gear.of_sort(game, creature.carried, Weapon)
    return ready + [it for it in in_the_bag if "single-use" in it.traits and it not in ready]


def _is_chosen(power: Power) -> bool:
    """Nothing in the game says when to stop using what is free, or when a reaction is due."""
    if isinstance(power, Spell):
        return not (power.trigger or power.reaction or power.repeats == "free")
    assert isinstance(power, Feature)
    is_endless = power.cost == "free" and not (_is_limited(power) or _is_a_boost(power))
    return not (power.trigger or power.cost in (None, "reaction") or is_endless)


def _is_legendary(power: Power) -> bool:
    return isinstance(power, Feature) and power.cost == "legendary action"


def _is_an_attack(power: Power) -> bool:
    return bool(power.damage or (power.save and power.condition)) and power.targets != 0


def _is_a_heal(power: Power) -> bool:
    return bool(power.heal) and not power.is_harmful


def _is_a_boost(power: Power) -> bool:
    effects = power.effects
    helps = any(getattr(effects, it) for it in HELP_IN_A_FIGHT) or "attack" in effects.advantage
    is_for_one_roll = effects.once or effects.optional
    return helps and gives_effects(power) and not (power.is_harmful or is_for_one_roll)


def _is_a_surge(power: Power) -> bool:
    return "action" in power.grants or "attack" in power.grants


def _is_limited(strike: Strike) -> bool:
    if isinstance(strike, Feature):
        return bool(strike.uses or strike.spends)
    return strike.level > 0 if isinstance(strike, Spell) else "single-use" in strike.traits


def _means(user: Creature, strike: Strike) -> Means:
    reach = strike.range[0] if strike.range else max(strike.reach, FEET_PER_SQUARE)
    if isinstance(strike, Power) and strike.area and not strike.range:
        _, reach = read_area(strike.area)
    return Means(strike, _damage(user, strike), _chance(user, strike), reach, _is_limited(strike))


def _damage(user: Creature, strike: Strike) -> tuple[tuple[float, str | None], ...]:
    is_bare = isinstance(strike, Power) and not strike.adds_modifier
    bonus = 0 if is_bare else strikes.ability_bonus(user, strike)
    darts = int(strike.darts or 1) if isinstance(strike, Power) else 1
    averages = []
    for written in (*strike.damage, *(it for rider in strike.riders for it in rider.damage)):
        dice, damage_type = split_damage(filled_text(written, {}))
        averages.append((darts * max(0.5, parse_dice(dice).midpoint() + bonus), damage_type))
        bonus = 0
    return tuple(averages)


def _chance(user: Creature, strike: Strike) -> float:
    if isinstance(strike, Power) and strike.always_hits:
        return 1
    if strike.save:
        return (1 + FAILS_A_SAVE) / 2 if strike.half else FAILS_A_SAVE
    bonus = strike.to_hit
    if bonus is None:
        bonus = strikes.ability_bonus(user, strike) + USUAL_PROFICIENCY
    return min(19, max(1, 21 + bonus - USUAL_AC)) / 20
