"""The poise variant: attacks wear poise down, and below 0 a creature is staggered."""

from msgspec.structs import replace

from darksign.domain.engine import kinds
from darksign.domain.engine.system import Field, Parts
from darksign.domain.fields.building import Derived
from darksign.domain.mechanics import gear
from darksign.domain.rules.ds5e import settings
from darksign.domain.rules.ds5e.sheet import Creature, Game, Play
from darksign.domain.rules.ds5e.turn_events import PoiseLost
from darksign.domain.state.creature import CreatureId

BY_ARMOR = {"light": 1, "medium": 3, "heavy": 5}
BY_SIZE = {"large": 5, "huge": 10, "gargantuan": 15}
FOR_A_SHIELD = 2
WEARING_TOTAL = 10
LOST_PER_ATTACK = 2


def _full_poise(game: Game, creature: Creature) -> Parts:
    worn, stat_block = gear.armor_of(game, creature), game.stat_block(creature)
    armor = worn.kind if worn else stat_block and stat_block.armor
    parts = [("CON, at least 1", max(1, creature.modifier("con")))]
    parts += [(f"{armor} armour", BY_ARMOR[armor])] if armor else _unarmoured(creature)
    parts += [("shield", FOR_A_SHIELD)] if gear.shield_parts(game, creature) else []
    parts += [(creature.size, BY_SIZE[creature.size])] if creature.size in BY_SIZE else []
    return parts + gear.effect_parts(game, creature, "poise")


def _unarmoured(creature: Creature) -> Parts:
    if creature.sheet.class_name == "monk":
        return [("monk's WIS", creature.modifier("wis"))]
    if creature.sheet.class_name == "barbarian":
        level = creature.sheet.level
        return [("rage bonus", 4 if level >= 16 else 3 if level >= 9 else 2)]
    return []


FULL_POISE = Derived("poise", "Poise now. It is reset as its turn starts.", _full_poise)


def poise_parts(game: Game, creature: Creature) -> Parts:
    lost = creature.sheet.turn.poise_lost
    return FULL_POISE.parts(game, creature) + [("attacks since its turn", -lost)] * bool(lost)


def poise_of(game: Game, creature: Creature) -> int:
    return sum(value for _, value in poise_parts(game, creature))


def is_staggered(game: Game, creature: Creature) -> bool:
    is_worn = settings.POISE.of(game) and creature.sheet.turn.poise_lost > 0
    return is_worn and poise_of(game, creature) < 0


def wear_down(play: Play, who: CreatureId, attack_total: int) -> None:
    target = play.creature(who)
    is_on = settings.POISE.of(play.game) and play.game.is_fighting(target) and target.is_alive
    if is_on and attack_total >= WEARING_TOTAL:
        play.emit(PoiseLost(who, LOST_PER_ATTACK, poise_of(play.game, target) - LOST_PER_ATTACK))


FIELDS = (
    replace(FULL_POISE.field, get=poise_of, parts=poise_parts),
    Field("staggered", "Its poise is below 0.", kinds.YES_NO, is_staggered),
)
