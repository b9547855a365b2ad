"""Looking up what the loaded packs define."""

from collections.abc import Iterator
from typing import Annotated

from darksign.cli.desk import Desk, Tool
from darksign.cli.screens import catalog
from darksign.cli.terminal import Answer, Line
from darksign.cli.verbs.common import READING
from darksign.domain import names
from darksign.domain.engine.syntax import TEXT, Context, Kind, Word
from darksign.domain.packs.definitions import SECTIONS, Definition
from darksign.domain.state.game import Game


def _definitions(game: Game) -> list[Definition]:
    loaded = game.catalog
    return [*loaded.things.values(), *loaded.monsters.values(), *loaded.hazards.values()]


def _pack_words(context: Context) -> list[str]:
    return [*SECTIONS, "prices", *(definition.name for definition in _definitions(context.game))]


class Packs(Tool, frozen=True, tag="packs"):
    """Look up what the packs hold and cost: all, one section, or the names with WORDS in them.

    > packs
    > packs weapons
    > packs hollow soldier
    """

    topic = READING

    search: Annotated[str, Word("WORDS", Kind(TEXT.read, _pack_words))] = ""


def packs(command: Packs, desk: Desk) -> Answer:
    game, wanted = desk.history.game, names.key(command.search)
    section = wanted.removesuffix("s").replace("armour", "armor")
    answer: list[Line] = []
    for title, sort in SECTIONS.items():
        found = [it for it in _definitions(game) if isinstance(it, sort)]
        if section in SECTIONS:
            found = found if section == title else []
        else:
            found = [it for it in found if wanted in names.key(it.name)]
        if found:
            in_full = bool(wanted) and section not in SECTIONS
            answer += [*catalog.listing(title.title(), found, in_full), ""]
    if section in ("", "price"):
        answer += _prices(game)
    if not answer:
        raise names.unknown(
            command.search, _pack_words(desk.context()), "definition", "Try `packs`."
        )
    return answer


def _prices(game: Game) -> Iterator[Line]:
    prices = game.catalog.prices
    if prices.ability is not None:
        yield f"An ability point costs {prices.ability} souls times the new score."
    if prices.attunement:
        yield f"Attunement levels cost {', '.join(map(str, prices.attunement))} souls."
