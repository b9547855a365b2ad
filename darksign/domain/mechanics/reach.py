"""Who is placed to make an opportunity attack."""

from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Struct

from darksign.domain.engine import kinds
from darksign.domain.engine.play import Play
from darksign.domain.engine.syntax import Action, Option
from darksign.domain.events.fight import Reacted
from darksign.domain.grid.lines import Line
from darksign.domain.grid.maps import Map
from darksign.domain.grid.squares import FEET_PER_SQUARE, Space
from darksign.domain.mechanics import conditions, strikes
from darksign.domain.packs.definitions import Weapon
from darksign.domain.state.creature import Creature, CreatureId

OpportunityAttack = Callable[[Play, CreatureId, CreatureId, Weapon], object]
"""A system's own attack, given the attacker, the target and the weapon."""


class Provoking(Action, frozen=True, kw_only=True):
    no_reactions: Annotated[bool, Option("--no-reactions", "No opportunity attacks.")] = False
    provokes: Annotated[
        tuple[CreatureId, ...],
        Option("--provokes", "With no squares: who is placed to strike.", kinds.CREATURES, "WHO"),
    ] = ()


class Threat(Struct, frozen=True):
    """An enemy with a reaction to spend and a melee weapon to spend it on."""

    who: CreatureId
    weapon: Weapon
    space: Space | None
    walls: Map | None

    def reaches(self, space: Space) -> bool:
        reach = max(self.weapon.reach, FEET_PER_SQUARE)
        if self.space is None or self.space.feet_to(space) > reach:
            return False
        return not (self.walls and Line(self.space, space).is_walled_off(self.walls))

    def is_provoked_by(self, start: Space, end: Space) -> bool:
        return self.reaches(start) and not self.reaches(end)


def threats_to(play: Play, creature: Creature) -> list[Threat]:
    fight = play.game.fight
    if fight is None or not fight.includes(creature.id):
        return []
    threats = []
    for enemy in map(play.creature, fight.order):
        is_ready = enemy.side != creature.side and enemy.id not in fight.reacted
        weapon = is_ready and conditions.can_act(enemy) and strikes.melee_weapon(play, enemy)
        if weapon and enemy.area == creature.area:
            threats.append(Threat(enemy.id, weapon, enemy.space, play.game.area_of(enemy).map))
    return threats


def provoke(
    play: Play, who: CreatureId, attackers: Iterable[CreatureId], attack: OpportunityAttack
) -> None:
    """Let each of these enemies that still can make its opportunity attack."""
    for attacker in attackers:
        target = play.creature(who)
        threat = next((it for it in threats_to(play, target) if it.who == attacker), None)
        if threat and target.state == "up":
            play.emit(Reacted(attacker))
            attack(play, attacker, who, threat.weapon)


def named_attackers(play: Play, who: CreatureId, named: Iterable[CreatureId]) -> list[CreatureId]:
    """Check the enemies that the DM says are provoked, where no squares can tell."""
    able = [threat.who for threat in threats_to(play, play.creature(who))] if named else []
    for enemy in named:
        play.require(
            enemy in able,
            f"{play.creature(enemy).name} cannot make an opportunity attack: that takes an enemy "
            "in the fight, with its reaction and a melee weapon.",
        )
    return list(named)
