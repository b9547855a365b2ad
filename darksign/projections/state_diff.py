"""Every difference between two pieces of state, found by walking their structs.

It stands behind the sheets' own wording in `diff`, so that no difference goes untold, even in state
that is added later. It is for the DM alone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from darksign.domain.events.loot import tell_loot, tell_square
from darksign.domain.events.roster import tell_value
from darksign.domain.grid.maps import Map
from darksign.domain.packs.catalog import Catalog
from darksign.domain.state.cold import Cold
from darksign.domain.state.creature import Creature
from darksign.domain.state.fallen import Fallen
from darksign.domain.state.fight import Fight
from darksign.domain.state.fixtures import AS_DRAWN, Fixtures
from darksign.domain.state.fog import Fog
from darksign.domain.state.game import Game
from darksign.domain.state.world import Area, World
from darksign.domain.stored.values import Link, Loot
from darksign.domain.structs import replace
from darksign.domain.vocabulary import tell_time
from darksign.projections.sheets import Sheet


class Rank(IntEnum):
    NEWS = 0
    """Always told. So is any field that is not listed below."""
    WORDED = 1
    """A sheet's lines usually tell it, so it is told only if they say nothing."""
    BOOKKEEPING = 2
    """Told only if nothing else at all is different."""


WORDED: dict[type, str] = {
    Creature: """name area sheet side stat_block state hp max_hp max_hp_exhausted temp_hp scores
        speed size skills square prone resistant vulnerable immune hidden boss away souls_worth
        carried equipped wielded learned spent form deaths hollowing flask overrides
        respawns""",
    World: "last_reached session clock settings",
    Fight: "area round turn",
}
LISTED: dict[type, str] = {
    Creature: "conditions effects concentration counters bloodstain",
    Fight: "combatants",
    World: "areas",
    Area: "drawing bonfires",
    Catalog: "things spells monsters hazards classes",
}
"""A sheet tells what comes and goes in these, but not what changes within."""
BOOKKEEPING: dict[type, str] = {
    Creature: "id serial recipe rolls is_stranger secret_gains seconds_behind",
    Game: "treasury",
    World: "fallen creatures_made rolls fight_in_focus",
    Fight: "acted reacted",
    Area: "fog",
    Fixtures: "unwitnessed",
    Catalog: "packs",
}
WORDS = {
    "drawing": "map",
    "world": "",
    "catalog": "",
    "fallen": "fallen foes",
    "aside": "focus",
    "fixtures": "",
    "uncovered": "open or found",
    "locks": "lock at",
    "fights": "fight in",
}
TOLD_WHOLE = (Map, Fog, Fallen)
"""To look within the fallen would read every one since the campaign began."""
LONGEST_VALUE = 60
MOST_TOLD = 12


class Leaf(NamedTuple):
    path: tuple[str, ...]
    before: object
    after: object
    rank: Rank


class Subject(NamedTuple):
    """A creature or the table: its two sheets, and the state behind each."""

    was: Sheet
    now: Sheet
    old: object
    new: object


def add_the_untold(subjects: list[Subject], before: Game, after: Game) -> None:
    """Add to each pair of sheets a line for each difference that they do not yet show."""
    found = [(it, list(leaves(it.old, it.new))) for it in subjects if it.old and it.new]
    for lowest in Rank:
        if lowest == Rank.BOOKKEEPING and any(it.was != it.now for it in subjects):
            return
        for subject, differing in found:
            if lowest == Rank.NEWS or subject.was == subject.now:
                _add(subject, [leaf for leaf in differing if leaf.rank == lowest], before, after)


def _add(subject: Subject, told: list[Leaf], before: Game, after: Game) -> None:
    was, now = subject.was, subject.now
    for leaf in told[:MOST_TOLD]:
        field, old, new = _tell_leaf(leaf, subject, before, after)
        # A sheet's own line of that name keeps its meaning.
        field = f"{field} (as stored)" if field in was else field
        was[field], now[field] = old, new if new != old else f"another {new}"
    if len(told) > MOST_TOLD:
        was["further differences"], now["further differences"] = 0, len(told) - MOST_TOLD


def leaves(old: object, new: object) -> Iterator[Leaf]:
    return _walk(Leaf((), old, new, Rank.NEWS), is_listed=False)


def _walk(at: Leaf, is_listed: bool) -> Iterator[Leaf]:
    path, old, new, rank = at
    if old is new or old == new:
        return
    if isinstance(_warm(old or new), Fixtures):
        old, new = _fixtures_in_words(old), _fixtures_in_words(new)
    if old is None or new is None:
        is_worded = is_listed or isinstance(old or new, Fight)
        yield at._replace(rank=max(rank, Rank.WORDED) if is_worded else rank)
        return
    old, new = _warm(old), _warm(new)
    inner = list(_within(Leaf(path, old, new, rank), is_listed))
    yield from inner or [at]


def _within(at: Leaf, is_listed: bool) -> Iterator[Leaf]:
    path, old, new, rank = at
    if isinstance(old, Struct) and type(old) is type(new) and not isinstance(old, TOLD_WHOLE):
        for field in old.__struct_fields__:
            values, name = (getattr(old, field), getattr(new, field)), field.removeprefix("cold_")
            inner = Leaf(
                (*path, WORDS.get(name, name)),
                *values,
                max(rank, _rank(old, field)),
            )
            yield from _walk(inner, _is_in(LISTED, old, field))
        return
    were, are = _by_key(old), _by_key(new)
    if were is None or are is None:
        return
    for key in {**were, **are}:
        was, now = were.get(key), are.get(key)
        # What has a name of its own needs no word for what holds it.
        stem = path[:-1] if hasattr(was, "name") and hasattr(now, "name") else path
        yield from _walk(Leaf((*stem, str(key)), was, now, rank), is_listed)


def _rank(owner: Struct, field: str) -> Rank:
    if _is_in(BOOKKEEPING, owner, field):
        return Rank.BOOKKEEPING
    return Rank.WORDED if _is_in(WORDED, owner, field) else Rank.NEWS


def _is_in(table: dict[type, str], owner: Struct, field: str) -> bool:
    return field in table.get(type(owner), "").split()


def _warm(value: object) -> object:
    return value.value if isinstance(value, Cold) else value


def _fixtures_in_words(value: object) -> Fixtures:
    """A lock that has no key would else look like no lock."""
    fixtures = _warm(value) or AS_DRAWN
    assert isinstance(fixtures, Fixtures)
    return replace(fixtures, locks={at: key or "with no key" for at, key in fixtures.locks.items()})


def _by_key(value: object) -> Mapping[Any, object] | None:
    if isinstance(value, dict):
        return value
    if not isinstance(value, tuple):
        return None
    if all(hasattr(it, "name") for it in value):
        return dict(zip(_numbered(it.name for it in value), value, strict=True))
    keyed = {getattr(it, "who", None): it for it in value}
    return keyed if None not in keyed and len(keyed) == len(value) else None


def _numbered(names: Iterable[str]) -> Iterator[str]:
    """A name may come several times, as exhaustion does."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} {seen[name]}"


def _tell_leaf(leaf: Leaf, subject: Subject, before: Game, after: Game) -> tuple[str, str, str]:
    creatures = before.creatures | after.creatures

    def named(word: str) -> str:
        return creatures[word].name if word in creatures else word.replace("_", " ")

    def with_names(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(with_names, value))
        return named(value) if isinstance(value, str) else value

    *stem, last = leaf.path
    if last == "until":
        values = (
            _time_left(leaf.before, subject.old, before),
            _time_left(leaf.after, subject.new, after),
        )
        last = "time left"
    else:
        old, new = _without_the_same(_warm(leaf.before), _warm(leaf.after))
        if last != "id":
            old, new = with_names(old), with_names(new)
        values = _briefly(old), _briefly(new)
    return " ".join(named(word) for word in (*stem, last) if word), *values


def _without_the_same(old: object, new: object) -> tuple[object, object]:
    """Of two lists of records, only what went and what came."""
    if isinstance(old, tuple) and isinstance(new, tuple) and isinstance((old or new)[0], Struct):
        return [it for it in old if it not in new], [it for it in new if it not in old]
    return old, new


def _time_left(until: object, owner: object, game: Game) -> str:
    now = game.clock_of(owner.id) if isinstance(owner, Creature) else game.world.clock
    return tell_time(max(0, until - now)) if isinstance(until, int) else "no end"


def _briefly(value: object) -> str:
    """Two values that differ may be told alike."""
    told = _in_words(value)
    return told if len(told) <= LONGEST_VALUE else f"{told[:LONGEST_VALUE]}..."


def _in_words(value: object) -> str:
    value = _warm(value)
    if value is None or isinstance(value, str | int | float):
        return tell_value(value)
    if isinstance(value, Map):
        return f"{value.width}x{len(value.rows)}"
    if isinstance(value, Fog):
        return f"{value.in_sight.bit_count()} in sight of {value.explored.bit_count()} squares seen"
    if isinstance(value, Fallen):
        return str(len(value.in_order()))
    if isinstance(value, Link):
        facts = ", one-way" * value.is_one_way + ", locked" * value.is_locked
        return f"{value.start.area} to {value.end.area}{facts}"
    if isinstance(value, Loot):
        return f"{tell_loot([value])} {tell_square(value.square)}"
    if isinstance(value, Struct):
        return getattr(value, "name", None) or _in_words(asdict(value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(it)}" for key, it in value.items() if it) or "none"
    if isinstance(value, tuple | list | frozenset):
        return ", ".join(map(_in_words, value)) or "none"
    return str(value)
