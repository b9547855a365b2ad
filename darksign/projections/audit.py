"""Holding the ledger and the hollowing counts against the sheets, entry by entry."""

from collections import Counter
from collections.abc import Iterator

from darksign.domain.engine.system import System
from darksign.domain.events.currency import Posting
from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game
from darksign.domain.state.treasury import CURRENCIES, WORLD, Account, Currency, stain_of
from darksign.projections.hollowing import Counts, recount
from darksign.projections.viewpoint import Viewpoint
from darksign.replay.errors import Damaged

Balances = Counter[tuple[Currency, Account]]


def audited(view: Viewpoint) -> Iterator[int]:
    """Yields each entry's number once it is found sound."""
    balances: Balances = Counter()
    counts: Counts = {}
    for entry, before, after in view.steps():
        needs_a_look = after.treasury is not before.treasury
        for event in entry.events:
            if isinstance(event, Posting):
                _post(balances, event, entry.number)
            needs_a_look |= recount(counts, event) is not None
        if needs_a_look or entry.number == view.tip:
            for character in after.characters:
                _check(view.history.system, after, character, balances, counts, entry.number)
        yield entry.number


def _post(balances: Balances, posting: Posting, number: int) -> None:
    balances[posting.currency, posting.source] -= posting.amount
    balances[posting.currency, posting.to] += posting.amount
    is_overdrawn = posting.source != WORLD and balances[posting.currency, posting.source] < 0
    if posting.amount <= 0 or is_overdrawn:
        raise Damaged(number, f"moves {posting.currency} that the account does not hold")


def _check(
    system: System, game: Game, character: Creature, balances: Balances, counts: Counts, number: int
) -> None:
    count = counts.get(character.id)
    counted = {"deaths": count and count.deaths, "hollowing": count and count.hollowing}
    for currency in CURRENCIES:
        counted[currency] = balances[currency, character.id]
        counted[f"stain_{currency}"] = balances[currency, stain_of(character.id)]
    for field, expected in counted.items():
        on_sheet = system.fields[field].get(game, character)
        if on_sheet != expected:
            raise Damaged(
                number,
                f"leaves {character.name} with {field} {on_sheet}, but the count is {expected}",
            )
