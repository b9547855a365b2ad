"""The ledger: every posting of souls and humanity, with running balances."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from darksign.domain.events.currency import CameToLight, Posting
from darksign.domain.state.creature import CreatureId
from darksign.domain.state.treasury import (
    CURRENCIES,
    LOST,
    SPENT,
    STAIN,
    WORLD,
    Account,
    Currency,
    owner_of,
)
from darksign.projections.viewpoint import Viewpoint


class LedgerLine(Struct, frozen=True):
    entry: int
    session: int
    currency: Currency
    amount: int
    source: str = field(name="from")
    to: str
    reason: str
    from_balance: int
    to_balance: int


class Totals(Struct):
    """Always, earned = held + in_stains + spent + lost."""

    earned: int = 0
    held: int = 0
    in_stains: int = 0
    spent: int = 0
    lost: int = 0


class Ledger:
    """Read `lines` to the end first; the balances and totals follow from them."""

    def __init__(self, view: Viewpoint, who: CreatureId | None = None) -> None:
        self.view = view
        self.who = who
        self.books: dict[Currency, dict[Account, int]] = {it: {} for it in CURRENCIES}
        self.totals = {currency: Totals() for currency in CURRENCIES}
        game = view.game
        self._names = {it.id: view.name(game, it) for it in game.characters}

    def lines(self) -> Iterator[LedgerLine]:
        """The balances run from the campaign's start, even when the view begins later."""
        view = Viewpoint(self.view.history, self.view.tip, self.view.for_dm)
        for entry, before, after in view.steps():
            if not any(isinstance(event, Posting | CameToLight) for event in entry.events):
                continue
            why = f": {entry.why}" if entry.why and view.for_dm else ""
            for event, scene in view.scenes(entry, before):
                if isinstance(event, Posting):
                    movement = (event.currency, event.amount, event.source, event.to)
                    reason = event.tell_reason(scene) + why
                elif isinstance(event, CameToLight) and not view.for_dm:
                    ends = (WORLD, event.account) if event.amount > 0 else (event.account, WORLD)
                    movement, reason = (event.currency, abs(event.amount), *ends), "unexplained"
                else:
                    continue
                line = self._post(entry.number, after.world.session, *movement, reason)
                if line and entry.number >= self.view.since:
                    yield line

    def balances(self) -> dict[Currency, dict[str, int]]:
        return {
            currency: {self.name(it): total for it, total in book.items() if self._is_shown(it)}
            for currency, book in self.books.items()
        }

    def as_json(self) -> dict[str, Any]:
        return {"postings": list(self.lines()), "balances": self.balances(), "totals": self.totals}

    def name(self, account: Account) -> str:
        owner = owner_of(account)
        if owner is None:
            return account
        return self._names[owner] + "'s bloodstain" * account.startswith(STAIN)

    def _is_shown(self, account: Account) -> bool:
        return self.who in (None, owner_of(account))

    def _post(
        self,
        entry: int,
        session: int,
        currency: Currency,
        amount: int,
        source: Account,
        to: Account,
        reason: str,
    ) -> LedgerLine | None:
        book = self.books[currency]
        for account, change in ((source, -amount), (to, amount)):
            book[account] = book.get(account, 0) + change
        if not (self._is_shown(source) or self._is_shown(to)):
            return None
        self._count(self.totals[currency], source, -amount)
        self._count(self.totals[currency], to, amount)
        ends = (self.name(source), self.name(to))
        return LedgerLine(entry, session, currency, amount, *ends, reason, book[source], book[to])

    def _count(self, totals: Totals, account: Account, change: int) -> None:
        if account == SPENT:
            totals.spent += change
        elif account == LOST:
            totals.lost += change
        elif account == WORLD or not self._is_shown(account):
            totals.earned -= change
        elif account.startswith(STAIN):
            totals.in_stains += change
        else:
            totals.held += change
