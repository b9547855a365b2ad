"""Ability checks, skill checks and saving throws."""

from darksign.domain.engine.play import Play
from darksign.domain.engine.system import Edge, Trial
from darksign.domain.events.deeds import Tested
from darksign.domain.mechanics import conditions
from darksign.domain.mechanics.rolling import NO_EDGE, asked_edge, roll_d20, tell_edge
from darksign.domain.state.creature import Creature, CreatureId
from darksign.domain.vocabulary import SKILLS


def skill_check(skill_or_ability: str) -> Trial:
    if skill_or_ability in SKILLS:
        return Trial("check", SKILLS[skill_or_ability], skill_or_ability)
    return Trial("check", skill_or_ability)


def saves(
    play: Play,
    who: CreatureId,
    save: tuple[str, int],
    against: str | None = None,
    edge: Edge = NO_EDGE,
) -> bool:
    ability, dc = save
    return bool(attempt(play, who, Trial("save", ability, against=against), dc, edge).succeeded)


def attempt(
    play: Play, who: CreatureId, trial: Trial, dc: int | None = None, edge: Edge = NO_EDGE
) -> Tested:
    creature = play.creature(who)
    edge += conditions.trial_edge(creature, trial) + asked_edge(play, who)
    edge += play.system.procedures.edge(play, creature, trial)
    face = roll_d20(play, who, trial.sort, edge)
    bonus = _bonus(play, creature, trial) + edge.bonus
    succeeded = None if dc is None else face + bonus >= dc
    note = tell_edge(edge)
    if helpless := conditions.fails_outright(creature, trial):
        succeeded, note = False, f"cannot succeed: {helpless[0]}"
    name = trial.skill.title() if trial.skill else trial.ability.upper()
    tested = Tested(who, f"{name} {trial.sort}", face, bonus, dc, note, succeeded)
    play.emit(tested)
    return tested


def is_proficient(play: Play, creature: Creature, skill: str) -> bool:
    stat_block = play.game.stat_block(creature)
    return skill in creature.skills or bool(stat_block and skill in stat_block.bonuses)


def _bonus(play: Play, creature: Creature, trial: Trial) -> int:
    stat_block = play.game.stat_block(creature)
    listed_as = trial.ability if trial.sort == "save" else trial.skill
    if stat_block and listed_as in stat_block.bonuses:
        return stat_block.bonuses[listed_as]
    bonus = creature.modifier(trial.ability)
    if trial.skill in creature.skills:
        bonus += play.system.procedures.proficiency(play.game, creature)
    return bonus
