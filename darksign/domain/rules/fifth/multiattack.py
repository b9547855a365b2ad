"""A Multiattack's mix, such as one bite and two claws. A stat block may offer several."""

from collections.abc import Iterable

from darksign.domain import names
from darksign.domain.mechanics import gear
from darksign.domain.packs.definitions import SPELLCASTING, VARIANTS
from darksign.domain.packs.powers import Spell
from darksign.domain.rules.fifth import turn
from darksign.domain.rules.fifth.sheet import Creature, Game, Play
from darksign.domain.rules.fifth.turn_events import MultiattackCounted

Mix = tuple[str, ...]


def _mixes_of(game: Game, creature: Creature) -> tuple[Mix, ...]:
    stat_block = game.stat_block(creature)
    return stat_block.mixes if stat_block and game.is_fighting(creature) else ()


def _made(creature: Creature) -> tuple[str, ...]:
    """In the Attack action that is under way, if one is."""
    so_far = creature.sheet.turn
    return so_far.multiattack_made if so_far.attacks_left else ()


def _open_after(made: Mix, mixes: Iterable[Mix]) -> list[Mix]:
    """Those that these attacks could be the start of."""
    return [mix for mix in mixes if all(made.count(name) <= mix.count(name) for name in made)]


def _left(game: Game, creature: Creature, including: Mix = ()) -> list[str]:
    made = _made(creature)
    left: list[str] = []
    for mix in _open_after((*made, *including), _mixes_of(game, creature)):
        for name in dict.fromkeys(mix):
            left += [name] * (mix.count(name) - made.count(name) - left.count(name))
    return left


def _counted_as(game: Game, creature: Creature, name: str) -> str:
    """A Two-handed Longsword is the mix's Longsword, and any spell is its Spellcasting."""
    listed = [it for mix in _mixes_of(game, creature) for it in mix]
    variant, _, plain = name.partition(" ")
    if name in listed:
        return name
    if variant in VARIANTS and plain in listed:
        return plain
    if name in creature.learned and isinstance(game.catalog.learned(name), Spell):
        return next((it for it in listed if it.endswith(SPELLCASTING)), name)
    return name


def left_of(game: Game, creature: Creature, including: str | None = None) -> list[str]:
    """The attacks, features and spells that can still be part of it, with that one if given."""
    left = _left(game, creature, (_counted_as(game, creature, including),) if including else ())
    return left + [it for it in creature.learned if _counted_as(game, creature, it) in left]


def next_weapon(game: Game, creature: Creature) -> str | None:
    """The mix may also name a feature, which is given with `use`."""
    weapons = [it.name for it in gear.weapons_of(game, creature)]
    left = [name for name in _left(game, creature) if name in weapons]
    stat_block = game.stat_block(creature)
    has_switched = stat_block and creature.wielded in [it.name for it in stat_block.attack]
    if creature.wielded and has_switched:
        is_left = _counted_as(game, creature, creature.wielded) in left
        if is_left or not _made(creature):
            return creature.wielded
    return next(iter(left), None)


def spend_attack(play: Play, actor: Creature, weapon: str) -> None:
    """An attack that is not in the mix takes the whole action."""
    if not _mixes_of(play.game, actor):
        turn.spend_attack(play, actor)
        return
    made, left = _made(actor), _left(play.game, actor)
    weapon = _counted_as(play.game, actor, weapon)
    if not made and weapon not in left:
        turn.spend_action(play, actor, weapon)
        return
    play.require(
        weapon in left or not left,
        f"{actor.name}'s Multiattack has {names.listing(left)} left, and no {weapon}.",
    )
    turn.spend_attack(play, actor, _forgone_by(play.game, actor, weapon))
    play.emit(MultiattackCounted(actor.id, (*made, weapon)))


def _forgone_by(game: Game, creature: Creature, weapon: str) -> int:
    """The action allows as many attacks as the longest mix, which this one may rule out."""
    stat_block, made = game.stat_block(creature), _made(creature)
    assert stat_block
    before = _open_after(made, stat_block.mixes)
    after = _open_after((*made, weapon), before)
    if not after:
        return 0
    allowed = min(max(map(len, before)), stat_block.attacks or stat_block.longest_mix)
    return max(0, allowed - max(map(len, after)))
