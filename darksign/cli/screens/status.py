"""The DM's screen: the whole table in 80 columns."""

from collections.abc import Iterator, Sequence

from darksign.cli.screens import board
from darksign.cli.terminal import (
    WIDTH,
    Line,
    Span,
    Styled,
    columns,
    folded,
    heading,
    text_of,
    width_of,
)
from darksign.domain import names
from darksign.domain.engine.system import System
from darksign.domain.events.base import name_of
from darksign.domain.events.currency import tell_amount
from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game
from darksign.domain.state.treasury import CURRENCIES, stain_of
from darksign.domain.vocabulary import MINUTE, tell_time
from darksign.projections.sheets import bloodstains_in, notes_on, visible
from darksign.projections.text import printable

BAR = 8
SHORTEST_NAME = 10
TITLES = ("", "", "", "At", "", "HP", "Left", "Estus", "Souls", "Hol")
NAME_COLUMN = 2
ACTING = "\u25ba"


def status_screen(system: System, game: Game, entry: int, for_dm: bool) -> Iterator[Line]:
    yield from wrapped(_headline(game, entry), "title")
    everyone = _in_order(game, for_dm)
    slain = [it for it in everyone if not (it.is_alive or it.is_player or it.id == game.turn)]
    creatures = [it for it in everyone if it not in slain]
    if not creatures:
        yield "Nobody is here yet. `add NAME` brings in a character."
    labels = board.tokens(game, board.standing_in(game, game.here, for_dm), for_dm)
    table = _table([_row(system, game, it, labels.get(it.id, ""), for_dm) for it in creatures])
    yield from folded(next(table), WIDTH, indent=6) if creatures else []
    for creature, line in zip(creatures, table, strict=False):
        yield from folded(line, WIDTH, indent=6)
        notes = notes_on(system, game, creature, for_dm)
        notes += [f"in {creature.area}"] * (creature.area != game.here.name)
        yield from wrapped(", ".join(notes), "warn", indent=6)
    if slain:
        yield from wrapped(f"Dead: {', '.join(name_of(game, it, for_dm) for it in slain)}", "dim")
    for fact in _surroundings(game, for_dm):
        yield from wrapped(fact, "dim")
    drawn = list(board.board(game, game.here, for_dm))
    yield from ["", *drawn] if drawn else []


def wrapped(text: str, style: str, indent: int = 0) -> Iterator[Line]:
    if text:
        yield from folded([" " * indent, Styled(text, style)], WIDTH, indent)


def _table(rows: list[list[Span]]) -> Iterator[Sequence[Span]]:
    """The names get whatever room the other columns leave."""
    used = (it * any(text_of(row[at]) for row in rows) for at, it in enumerate(TITLES))
    table = [heading(*used), *rows]
    widths = [max(width_of(text_of(cell)) for cell in cells) for cells in zip(*table, strict=True)]
    taken = sum(width + 2 for at, width in enumerate(widths) if width and at != NAME_COLUMN)
    room = max(SHORTEST_NAME, WIDTH - taken)
    for row in rows:
        if isinstance(name := row[NAME_COLUMN], Styled):
            row[NAME_COLUMN] = name._replace(text=shortened(name.text, room))
    return columns(table, right=(1, 5, 7, 8, 9))


def _headline(game: Game, entry: int) -> str:
    facts = [game.here.name, f"session {game.world.session}"]
    facts += [f"round {game.fight.round}"] if game.fight else []
    minutes = game.world.clock // MINUTE
    facts += [f"clock {tell_time(minutes * MINUTE)}"] if minutes else []
    return f"{', '.join(facts)} (entry {entry})"


def _in_order(game: Game, for_dm: bool) -> list[Creature]:
    order = game.fight.order if game.fight else []
    here = game.here.name
    shown = [
        it for it in visible(game, for_dm) if it.is_player or it.area == here or it.id in order
    ]
    return sorted(shown, key=lambda it: order.index(it.id) if it.id in order else len(order))


def _row(system: System, game: Game, creature: Creature, token: str, for_dm: bool) -> list[Span]:
    is_known = for_dm or creature.is_player
    seats = game.fight.seats if game.fight else ()
    initiative = [str(it.initiative) for it in seats if it.who == creature.id and not it.has_left]
    style = "dim" if not creature.is_alive else "ally" if creature.side == "party" else "bad"
    can_act = initiative and creature.state == "up" and is_known
    flask = creature.flask
    row: list[Span] = [
        Styled(ACTING * (game.turn == creature.id), "fire"),
        "".join(initiative),
        Styled(printable(name_of(game, creature, for_dm)), style),
        f"{token} {creature.square}" if token else "",
        _bar(creature) if is_known else Styled(creature.health, "warn"),
        f"{creature.hp}/{creature.max_hp}" if is_known and creature.is_alive else "",
        system.display.budget(game, creature) if can_act else "",
        f"{flask.uses}/{flask.max_uses}" if is_known and flask.max_uses else "",
    ]
    if not creature.is_player:
        return [*row, "", ""]
    souls = (game.treasury.balance if for_dm else game.treasury.seen_balance)("souls", creature.id)
    return [*row, f"{souls:,}", "human" if creature.form == "human" else str(creature.hollowing)]


def shortened(name: str, room: int) -> str:
    """The end of a name is kept, since that is where its number is."""
    if width_of(name) <= room:
        return name
    start, end = name[:-3], name[-3:]
    while width_of(f"{start}~{end}") > room:
        start = start[:-1]
    return f"{start}~{end}"


def _bar(creature: Creature) -> Styled:
    if creature.state != "up":
        return Styled(creature.state, "bad" if creature.is_alive else "dim")
    share = max(0, min(creature.hp / creature.max_hp, 1))
    filled = max(round(share * BAR), creature.hp > 0)
    style = "good" if share > 1 / 2 else "warn" if share > 1 / 4 else "bad"
    return Styled("\u2588" * filled + "\u2591" * (BAR - filled), style)


def _surroundings(game: Game, for_dm: bool) -> Iterator[str]:
    for bonfire in game.here.bonfires:
        if for_dm or not bonfire.secret:
            yield f"Bonfire: {bonfire.name}" + " (dark)" * (not bonfire.is_lit)
    balance = game.treasury.balance if for_dm else game.treasury.seen_balance
    stained = {it.bloodstain.area for it in game.characters if it.bloodstain}
    for area in sorted(stained):
        for owner in bloodstains_in(game, game.world.areas[area], for_dm):
            held = {it: balance(it, stain_of(owner.id)) for it in CURRENCIES}
            contents = names.listing([tell_amount(it, kind) for kind, it in held.items() if it])
            yield f"{name_of(game, owner, for_dm)}'s bloodstain in {area}: {contents}"
