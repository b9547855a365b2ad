"""The commands and reactions that both 5e systems start from. Each adds how a blow lands."""

from darksign.domain import core_rules
from darksign.domain.commands import reacting
from darksign.domain.engine.registry import queries
from darksign.domain.engine.system import Handler
from darksign.domain.rules.fifth import (
    bonfires,
    encounters,
    footwork,
    grappling,
    growth,
    lasting_spells,
    madness,
    manoeuvres,
    mortality,
    rests,
    rising,
    turn,
)

COMMANDS: tuple[Handler, ...] = (
    footwork.dash,
    footwork.disengage,
    footwork.dodge,
    manoeuvres.hide,
    manoeuvres.assist,
    manoeuvres.ready,
    grappling.grapple,
    grappling.shove,
    grappling.escape,
    footwork.getup,
    footwork.switch,
    footwork.estus,
    reacting.react,
    bonfires.refill,
    growth.buy,
    rising.rise,
    *core_rules.COMMANDS,
    growth.add,
    bonfires.spawn,
    rests.rest,
    madness.cure,
    rising.go_hollow,
)

QUERIES = queries(encounters.difficulty)

REACTIONS: tuple[Handler, ...] = (
    turn.a_turn_starts_afresh,
    turn.nothing_is_spent_or_readied_outside_a_fight,
    mortality.the_dying_save_as_their_turn_starts,
    *core_rules.REACTIONS,
    mortality.max_hp_follows_effects,
    lasting_spells.they_are_recalled_as_a_turn_starts,
    manoeuvres.a_foe_is_seen_when_its_hiding_ends,
    manoeuvres.one_who_is_revealed_is_hiding_no_more,
    manoeuvres.a_character_who_travels_is_hiding_no_more,
    mortality.the_stable_come_round_in_time,
    madness.a_madness_that_runs_out_takes_another_save,
    madness.a_madness_keeps_its_condition,
    madness.damage_tests_the_confused,
    rising.raising_the_dead_needs_a_body,
    rising.humanity_clears_the_decay,
    bonfires.a_bonfire_goes_dark_when_its_keeper_dies,
    bonfires.a_bonfire_burns_again_when_its_keeper_is_revived,
    bonfires.a_fire_keeper_cannot_be_cursed,
)
