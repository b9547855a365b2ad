"""How a creature spends 5e's turn when it plays itself. Each system adds its own guard."""

from collections.abc import Iterator
from functools import partial
from heapq import nlargest

from darksign.domain.commands.actions import GetUp
from darksign.domain.engine.syntax import Action, Command
from darksign.domain.mechanics import speeds
from darksign.domain.packs.definitions import Weapon
from darksign.domain.packs.powers import Cost, Power, Spell
from darksign.domain.rules.fifth import costs, lasting_spells, multiattack, numbers
from darksign.domain.rules.fifth.attacks import Attack
from darksign.domain.rules.fifth.footwork import Dash, Dodge, Estus
from darksign.domain.rules.fifth.grappling import Escape
from darksign.domain.rules.fifth.powers import Cast, Use
from darksign.domain.rules.fifth.sheet import Sheet
from darksign.domain.stored.values import CreatureId
from darksign.domain.tactics import offence, situation, support, walking
from darksign.domain.tactics.repertoire import Means
from darksign.domain.tactics.situation import Aim

Situation = situation.Situation[Sheet]


def turn(now: Situation, dodge: type[Dodge]) -> Iterator[Command]:
    actor, so_far, repertoire = now.actor, now.actor.sheet.turn, now.repertoire
    is_held = bool(actor.conditions and speeds.held_by(actor))
    if actor.prone and not is_held:
        yield GetUp(actor=actor.id)
    if so_far.reason_not_to_act:
        return
    draughts = partial(_draughts, now)
    yield from support.rescuing(now, draughts)
    yield from support.recovering(now, draughts)
    if not so_far.has_acted:
        yield from support.boosting(now, (it for it in repertoire.boosts if _is_timely(now, it)))
    yield from offence.attacks(now, repertoire.attacks)
    if not (so_far.has_action or so_far.attacks_left or so_far.extra_attacks):
        yield from support.surging(now)
    yield from offence.closing_in(now, is_idle=not so_far.has_acted)
    if not so_far.feet_moved:
        yield from walking.backing_off(now)
    if not (so_far.has_action and now.enemies):
        return
    if is_held:
        yield Escape(actor=actor.id)
    yield from support.boosting(now, repertoire.boosts)
    if so_far.feet_moved and actor.square and not now.feet and not offence.can_strike(now):
        yield Dash(actor=actor.id)
    if not so_far.is_dodging:
        yield dodge(actor=actor.id)


def feet_left(now: Situation) -> int:
    return numbers.feet_left(now.game, now.actor)


def _draughts(now: Situation, ally: CreatureId | None) -> Iterator[Command]:
    if not now.actor.sheet.turn.has_action:
        return
    if now.actor.flask.uses:
        yield Estus(actor=now.actor.id, ally=ally)
    yield from support.potions(now, Use, ally)


def _is_timely(now: Situation, boost: Means) -> bool:
    """It is worth an attack only in the first round, and only if it helps several."""
    power, fight = boost.strike, now.game.fight_of(now.actor.id)
    assert isinstance(power, Power)
    if costs.cost_of(power) == "free":
        return offence.can_strike(now)
    is_early = fight is not None and fight.round == 1
    return costs.cost_of(power) == "bonus action" or (is_early and int(power.targets or 1) > 1)


def times(now: Situation, means: Means) -> float:
    actor, strike = now.actor, means.strike
    if not isinstance(strike, Power):
        return _attacks_with(now, means)
    if isinstance(strike, Spell) and lasting_spells.slot_of(actor, strike) is not None:
        return _times_for(now, means, strike.repeats)
    found = _times_for(now, means, costs.cost_of(strike))
    return found if found and costs.can_pay(now.game, actor, strike) else 0


def _times_for(now: Situation, means: Means, cost: Cost | None) -> float:
    so_far = now.actor.sheet.turn
    match cost:
        case "action":
            is_in_the_mix = so_far.attacks_left and means.strike.name in _mix_left(now)
            return bool(so_far.has_action or is_in_the_mix)
        case "attack":
            return _attacks_with(now, means)
        case "bonus action":
            return not so_far.has_used_bonus
    return 1


def _mix_left(now: Situation) -> list[str]:
    stat_block = now.game.stat_block(now.actor)
    return multiattack.left_of(now.game, now.actor) if stat_block and stat_block.multiattack else []


def _attacks_with(now: Situation, means: Means) -> float:
    """One attack of a Multiattack stands for all that is left of it."""
    so_far = now.actor.sheet.turn
    if not (so_far.has_action or so_far.attacks_left or so_far.extra_attacks):
        return 0
    left = _mix_left(now)
    if means.strike.name in left:
        averages = {it.strike.name: it.average for it in now.repertoire.attacks}
        # A mix may list more attacks to choose from than the action makes.
        count = so_far.attacks_left or now.number(numbers.ATTACKS)
        along = multiattack.left_of(now.game, now.actor, including=means.strike.name)
        best = nlargest(count, (averages.get(name, 0) for name in along))
        return sum(best) / means.average if means.average else 1
    if left or means.strike.save:
        return so_far.has_action and not so_far.attacks_left
    return so_far.attacks_left or so_far.extra_attacks or now.number(numbers.ATTACKS)


def command(who: CreatureId, means: Means, aim: Aim, attack: type[Attack]) -> Action:
    strike = means.strike
    if isinstance(strike, Weapon):
        return attack(actor=who, targets=aim.targets, weapon=strike.name)
    if isinstance(strike, Spell):
        return Cast(actor=who, spell=strike.name, targets=aim.targets, square=aim.square)
    return Use(actor=who, item=strike.name, targets=aim.targets, square=aim.square)
