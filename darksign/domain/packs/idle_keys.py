"""Keys that no system would act on. A pack's writer expects something of each, so it is refused."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, to_builtins

from darksign.domain.errors import NotUnderstood
from darksign.domain.packs.basics import Rider, Strike, Thing, keys_given
from darksign.domain.packs.definitions import Hazard, gives_effects
from darksign.domain.packs.effects import NO_EFFECTS
from darksign.domain.packs.powers import ENEMY_TURN, Power, Spell
from darksign.domain.vocabulary import DAMAGE_TYPES


class Idle(Struct, frozen=True):
    sections: tuple[str, ...]
    keys: tuple[str, ...]
    """Or traits."""
    reason: str
    when: Callable[[Any], object] = lambda definition: True


WEAPONS = ("weapon", "attack")
POWERS = ("spell", "feature")
STRIKES = (*WEAPONS, *POWERS)
HARMFUL = (*STRIKES, "hazard", "rider")
WORN = ("weapon", "shield", "armor", "item", "feat", "feature")

BY_THEMSELVES = ("turn start", "0 hp")
MOMENTS = (ENEMY_TURN, "all", "physical", *DAMAGE_TYPES)
ON_A_TARGET = ("condition", "effects", "riders", "heal", "temp_hp", "cures")
ONLY_WHEN_USED = (
    *("damage", "save", "condition", "duration", "riders", "heal", "temp_hp", "cures", "revives"),
    *("grants", "targets", "area", "range", "reach", "spends", "spend", "push", "slot_costs"),
)


def _is_passive(thing: Thing) -> bool:
    return not gives_effects(thing)


def _is_given(step: Strike | Hazard | Rider) -> bool:
    return bool(step.condition) or gives_effects(step)


def _lasts(step: Strike | Hazard | Rider) -> bool:
    goes_on = isinstance(step, Spell) and step.repeats is not None
    return _is_given(step) or goes_on or (isinstance(step, Power) and step.concentration)


def _has_no_end(step: Power | Rider) -> bool:
    """What answers a hit may be for that hit alone."""
    is_for_one_hit = isinstance(step, Power) and step.trigger == "being hit" and step.effects.ac
    return not (step.duration or step.escape or is_for_one_hit)


IDLE = (
    Idle(("rider",), ("effects",), "with no duration", _has_no_end),
    Idle(("spell",), ("effects",), "on a spell with no duration", _has_no_end),
    Idle(
        ("feature",),
        ("effects",),
        "with no duration",
        lambda it: (it.cost or it.trigger) and _has_no_end(it),
    ),
    Idle(
        ("feature",),
        ONLY_WHEN_USED,
        "on a feature with no cost or trigger",
        lambda it: not (it.cost or it.trigger),
    ),
    Idle(("feature",), ("level", "ap"), "on a feature with no cost", lambda it: not it.cost),
    Idle(("feature",), ("survives",), 'without trigger = "0 hp"', lambda it: it.trigger != "0 hp"),
    Idle(
        ("feature",),
        ("stopped_by",),
        "without a trigger for it to stop",
        lambda it: it.trigger not in BY_THEMSELVES,
    ),
    Idle(
        POWERS,
        ("damage", "save"),
        "with no one to harm",
        lambda it: it.trigger in (*BY_THEMSELVES, "failed save"),
    ),
    Idle(
        POWERS, ON_A_TARGET, "with that trigger", lambda it: it.trigger in ("0 hp", "failed save")
    ),
    Idle(
        ("feature",),
        ("uses", "recharge"),
        "on a legendary action",
        lambda it: it.cost == "legendary action",
    ),
    Idle(("monster",), ("next_phase_at",), "without next_phase", lambda it: not it.next_phase),
    Idle(
        ("monster",),
        ("attacks",),
        "beside multiattack, unless it is fewer",
        lambda it: it.multiattack and (it.attacks or 0) >= it.longest_mix,
    ),
    Idle(("monster",), ("multiattack_or",), "without multiattack", lambda it: not it.multiattack),
    Idle(("feature",), ("survives_up_to",), "without survives", lambda it: not it.survives),
    Idle(("feature",), ("recalled_on",), "without text", lambda it: not (it.text or it.notes)),
    Idle(
        ("feature",),
        ("recalled_on",),
        f'with anything but "{ENEMY_TURN}" and damage types, in lower case',
        lambda it: not set(it.recalled_on) <= set(MOMENTS),
    ),
    Idle(("rider",), ("holds",), "without escape", lambda it: not it.escape),
    Idle(
        ("feature",), ("returns",), "without uses", lambda it: it.uses is None and not it.restores
    ),
    Idle(("feature",), ("uses", "recharge"), "beside spends", lambda it: it.spends),
    Idle(("feature",), ("uses",), "beside recharge", lambda it: it.recharge),
    Idle(
        (*STRIKES, "rider"),
        ("concentration", "repeats", "through_turn"),
        "without a duration",
        lambda it: not it.duration,
    ),
    Idle((*STRIKES, "rider"), ("escape",), "without a condition", lambda it: not _is_given(it)),
    Idle(POWERS, ("immune_after",), "without a save", lambda it: not it.save),
    Idle(POWERS, ("enemies_only",), "without an area", lambda it: not it.area),
    Idle(
        ("feature",),
        ("aura", "unarmed"),
        "on a feature with a cost or trigger",
        lambda it: it.cost or it.trigger,
    ),
    Idle(WEAPONS, ("versatile",), "without damage", lambda it: not it.damage),
    Idle(
        POWERS,
        ("darts", "always_hits"),
        "without damage, or with a save",
        lambda it: it.save or not it.damage,
    ),
    Idle(
        POWERS,
        ("area",),
        "on an attack roll",
        lambda it: it.damage and not (it.save or it.always_hits),
    ),
    Idle(
        POWERS,
        ("when",),
        "without a trigger on a hit",
        lambda it: it.trigger not in ("hit", "being hit"),
    ),
    Idle(
        POWERS,
        ("halves", "reduces"),
        'without trigger = "being hit"',
        lambda it: it.trigger != "being hit",
    ),
    Idle(
        POWERS,
        ("succeeds", "rerolls"),
        'without trigger = "failed save"',
        lambda it: it.trigger != "failed save",
    ),
    Idle(
        POWERS,
        ("targets", "area", "darts", "revives", "grants", "bonus_action"),
        "with a trigger",
        lambda it: it.trigger,
    ),
    Idle(("item",), ("duration",), "without effects", lambda it: it.effects == NO_EFFECTS),
    Idle(
        WORN,
        (
            "effects.conditions",
            "effects.once",
            "effects.features",
            "effects.ends_on_attack",
            "marked",
        ),
        "on what is always at work",
        _is_passive,
    ),
    Idle((*POWERS, "feat"), ("weight", "single-use"), "on what is learned, and never carried"),
    Idle(("attack",), ("effects", "price", "weight"), "on a monster's own attack"),
    Idle(("shield",), ("poise", "resist", "strength"), "on a shield"),
    Idle(("armor",), ("strength",), 'without kind = "heavy"', lambda it: it.kind != "heavy"),
    Idle(("shield", "armor"), ("defense_percent",), "beside defense", lambda it: it.defense),
    Idle(HARMFUL, ("half",), "without a save and damage", lambda it: not (it.save and it.damage)),
    Idle(HARMFUL, ("duration",), "without a condition", lambda it: not _lasts(it)),
    Idle(HARMFUL, ("repeat_save",), "without a condition", lambda it: not _is_given(it)),
    Idle(STRIKES, ("thrown",), "without a range", lambda it: not it.range),
    Idle(STRIKES, ("reach",), "with a range, unless it is thrown", lambda it: not it.is_melee),
    Idle(STRIKES, ("scaling",), "beside to_hit", lambda it: it.to_hit is not None),
    Idle(WEAPONS, ("ability", "finesse"), "beside to_hit", lambda it: it.to_hit is not None),
    Idle(POWERS, ("adds_modifier",), "without damage", lambda it: not it.damage),
    Idle(("feat",), ("human_only",), "without effects", lambda it: "effects" not in keys_given(it)),
)


def refuse_idle_keys(definition: Struct, section: str) -> None:
    for key, reason in _idle_keys(definition, section):
        raise NotUnderstood(
            f"{key} would do nothing {reason}.",
            "Remove it. A rule that you play yourself can go in notes.",
        )


def _idle_keys(definition: Struct, section: str) -> Iterator[tuple[str, str]]:
    given = {*keys_given(definition), *getattr(definition, "traits", ())}
    given |= {f"effects.{key}" for key in to_builtins(getattr(definition, "effects", NO_EFFECTS))}
    given |= set(getattr(definition, "effects", NO_EFFECTS).when)
    for idle in IDLE:
        if section in idle.sections and idle.when(definition):
            yield from ((key, idle.reason) for key in idle.keys if key in given)
