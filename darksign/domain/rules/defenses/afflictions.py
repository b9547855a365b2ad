"""Poison, Toxic, Bleed and Curse."""

from typing import Annotated

from darksign.domain import limits
from darksign.domain.damage_types import BLEED, is_covered
from darksign.domain.dice.notation import parse_dice, sides_in
from darksign.domain.engine import kinds
from darksign.domain.engine.rolls import Harm, Wound
from darksign.domain.engine.settings import Setting
from darksign.domain.engine.syntax import Command, Context, Kind, Word
from darksign.domain.engine.system import Field
from darksign.domain.errors import NotUnderstood, Refused
from darksign.domain.events.fight import RoundBegan
from darksign.domain.events.health import Died
from darksign.domain.events.world import Rested
from darksign.domain.fields.building import kept
from darksign.domain.mechanics import conditions, harm, modifiers, rolling, split_party
from darksign.domain.packs.basics import Strike
from darksign.domain.rules.defenses import ratings
from darksign.domain.rules.defenses.events import (
    CurseLifted,
    CurseMarked,
    CurseStruck,
    Envenomed,
    VenomFaded,
)
from darksign.domain.rules.defenses.sheet import Creature, Game, Play, Sheet
from darksign.domain.rules.defenses.values import Venom
from darksign.domain.rules.fifth import mortality
from darksign.domain.stored.values import CreatureId
from darksign.domain.structs import replace

BLEED_MULTIPLIER = Setting(
    "bleed-multiplier", 1, kinds.COUNT, "Bleed deals its rating this many times."
)
DAMAGE_TIMES: dict[Venom, int] = {"poison": 1, "toxic": 2}
HIGHEST_FADING_FACE = 4
DEADLY_MARKS = 3


def trigger(play: Play, by: CreatureId, who: CreatureId, strike: Strike, dealt: int) -> None:
    """Each effect triggers when the hit, after Defenses, deals more than its Resistance."""
    if not play.creature(who).is_alive:  # A rider of the same hit may have killed it.
        return
    target = modifiers.with_resistances(play.game, play.creature(who))
    if dealt > ratings.POISON_RESIST.of(play.game, target) and not _is_proof_against_poison(target):
        _envenom(play, target, "poison", strike.poison)
        _envenom(play, target, "toxic", strike.toxic)
    bleed = strike.bleed * BLEED_MULTIPLIER.of(play.game)
    if bleed and dealt > ratings.BLEED_RESIST.of(play.game, target):
        _take_past_armour(play, target, Harm((Wound(bleed),), by, "Bleed"), BLEED)
    can_be_cursed = not conditions.is_immune(play.game, target, "cursed")
    if strike.curse and can_be_cursed and dealt > ratings.CURSE_RESIST.of(play.game, target):
        _mark(play, play.creature(who))


def _is_proof_against_poison(creature: Creature) -> bool:
    return is_covered("poison", False, creature.immune) or creature.has_condition("petrified")


def _take_past_armour(play: Play, victim: Creature, rolled: Harm, resisted_as: str) -> None:
    typed = replace(rolled, wounds=(Wound(harm.total(rolled), resisted_as),))
    mortality.take(play, victim.id, rolled, harm.total(harm.resisted(play.game, victim, typed)))


def _dice_in(expression: str) -> tuple[str, ...]:
    return tuple(f"d{sides}" for sides in sides_in(parse_dice(expression)))


def _envenom(play: Play, target: Creature, venom: Venom, expression: str | None) -> None:
    if expression and _dice_in(expression):
        held = (*target.sheet.dice_of(venom), *_dice_in(expression))
        play.emit(Envenomed(target.id, venom, held[: limits.DICE.most]))


def _mark(play: Play, target: Creature) -> None:
    if not target.is_alive or mortality.is_fire_keeper(play.game, target):
        return
    play.emit(CurseMarked(target.id, target.sheet.curse + 1))
    if target.sheet.curse + 1 >= DEADLY_MARKS:
        mortality.kill(play, target.id, "the curse")
        play.emit(CurseStruck(target.id, target.max_hp - max(1, target.max_hp // 2)))


def _envenomed(game: Game) -> list[Creature]:
    creatures = game.creatures.values()
    return [
        it
        for it in creatures
        if (it.sheet.poison or it.sheet.toxic) and it.is_present
        if not it.has_condition("petrified")  # In stone, a poison is suspended.
    ]


def counts_rounds(game: Game) -> bool:
    return bool(_envenomed(game)) or mortality.is_anyone_dying(game)


def venom_burns_as_a_round_begins(event: RoundBegan, play: Play) -> None:
    paused = split_party.paused_for(play.game, event.area)
    for victim in [it for it in _envenomed(play.game) if it.id not in paused]:
        for venom in DAMAGE_TIMES:
            if held := play.creature(victim.id).sheet.dice_of(venom):
                _burn(play, victim.id, venom, held)


def _burn(play: Play, who: CreatureId, venom: Venom, held: tuple[str, ...]) -> None:
    rolled = [(die, rolling.roll(play, who, venom, die)) for die in held]
    amount = sum(face for _, face in rolled) * DAMAGE_TIMES[venom]
    burn = Harm((Wound(amount),), cause=venom.title())
    _take_past_armour(play, play.creature(who), burn, "poison")
    if play.creature(who).is_alive:
        staying = tuple(die for die, face in rolled if face > HIGHEST_FADING_FACE)
        play.emit(VenomFaded(who, venom, staying))


def death_and_bonfires_clear_venom(event: Died | Rested, play: Play) -> None:
    if isinstance(event, Died):
        cleansed = [play.creature(event.who)]
    else:
        here = play.game.focus.name
        cleansed = [it for it in play.game.living_party if it.area == here and event.bonfire]
    for creature in cleansed:
        for venom in DAMAGE_TIMES:
            if creature.sheet.dice_of(venom):
                play.emit(VenomFaded(creature.id, venom, ()))


class LiftCurse(Command, frozen=True, tag="lift-curse"):
    """Clear a creature's curse marks, and give back the max HP that a curse took.

    > lift-curse petrus
    """

    who: Annotated[CreatureId, Word("WHO", kinds.CREATURE)]


def lift_curse(command: LiftCurse, play: Play) -> None:
    creature = play.creature(command.who)
    if not (creature.sheet.curse or creature.sheet.hp_cursed_away):
        raise Refused(f"{creature.name} is not cursed.", "Nothing needs doing.")
    play.emit(CurseLifted(creature.id))


def _read_dice(typed: str, context: Context) -> tuple[str, ...]:
    pools = kinds.list_of(kinds.DICE).read(typed, context)
    if not all(map(_dice_in, pools)):
        raise NotUnderstood(f'"{typed}" is not a list of dice.', "Write it like d6,d8,d8.")
    dice = tuple(die for pool in pools for die in _dice_in(pool))
    limits.DICE.check(len(dice))
    return dice


FIELDS: tuple[Field[Sheet], ...] = (
    kept("poison", Kind(_read_dice), "The Poison dice that it holds.", lambda it: it.sheet.poison),
    kept("toxic", Kind(_read_dice), "The Toxic dice that it holds.", lambda it: it.sheet.toxic),
    kept("curse", kinds.COUNT, "Curse marks. The third kills.", lambda it: it.sheet.curse),
)
