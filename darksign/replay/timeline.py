"""Reading the history: any entry, any past state, any line. Unsaved entries count too."""

from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from darksign.domain.errors import DarksignError
from darksign.domain.events.base import fold
from darksign.domain.events.world import PackLoaded
from darksign.domain.packs.catalog import Catalog, catalog_of
from darksign.domain.packs.definitions import Pack
from darksign.domain.state.game import Game
from darksign.replay.campaign import BEFORE_THE_START, Campaign, advance
from darksign.replay.entry import FIRST_ENTRY, Entry, Sealed
from darksign.replay.errors import Damaged
from darksign.replay.snapshots import Snapshot
from darksign.replay.store import PAGE, Store

RECENT_STATES = 256
FIRST_PAGE_BACK = 32


class Timeline:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.system = store.codec.system
        self._pending: list[Sealed] = []
        self._pending_snapshots: list[Campaign] = []
        self._states: dict[int, Game] = {}
        self._catalogs: dict[tuple[str, ...], Catalog] = {}

    def entry(self, number: int) -> Entry:
        return next(self.entries(number, number))

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        """In the order stored, whichever line they are on."""
        unsaved_from = self._pending[0].entry.number if self._pending else last + 1
        unsaved = self._pending[max(0, first - unsaved_from) : max(0, last + 1 - unsaved_from)]
        for start in range(first, min(last + 1, unsaved_from), PAGE):
            yield from self.store.page(start, min(start + PAGE - 1, last, unsaved_from - 1))
        for sealed in unsaved:
            yield sealed.entry

    def back_from(self, tip: int) -> Iterator[Entry]:
        """The line that ends at `tip`, newest first. A short walk reads little."""
        size = FIRST_PAGE_BACK
        while tip >= FIRST_ENTRY:
            first = max(FIRST_ENTRY, tip - size + 1)
            page = list(self.entries(first, tip))
            while tip >= first:
                yield page[tip - first]
                tip = page[tip - first].base
            size = min(size * 2, PAGE)

    def line(self, tip: int, since: int = FIRST_ENTRY) -> Iterator[Entry]:
        """The line that ends at `tip`, oldest first, from the entry `since` on."""
        runs = array("q")  # the last and first number of each unbroken run, newest run first
        for entry in self.back_from(tip):
            if entry.number < since:
                break
            if runs and runs[-1] == entry.number + 1:
                runs[-1] = entry.number
            else:
                runs.extend((entry.number, entry.number))
        while runs:
            yield from self.entries(runs.pop(), runs.pop())

    def state(self, number: int) -> Game:
        """The game right after an entry. It never changes, so no cache of it goes stale."""
        if number in self._states:
            return self._states[number]
        start = self.latest_snapshot(number)
        if number in (start.version, start.tip):
            return start.game
        return last_of(start, self._folded(start, self.entries(start.version + 1, number), {})).game

    def state_before(self, entry: Entry) -> Game:
        return self.state(entry.base) if entry.base else BEFORE_THE_START.game

    def replay(self, start: Campaign, entries: Iterable[Entry]) -> Iterator[Campaign]:
        """The Campaign after each entry."""
        return self._folded(start, entries, self._states)

    def _folded(
        self, campaign: Campaign, entries: Iterable[Entry], recent: dict[int, Game]
    ) -> Iterator[Campaign]:
        recent[campaign.tip] = campaign.game
        for entry in entries:
            if entry.previous != campaign.checksum:
                raise Damaged(entry.number, "does not follow from the entry before it")
            is_onward = entry.base == campaign.tip
            game = campaign.game if is_onward else recent.get(entry.base) or self.state(entry.base)
            campaign = advance(campaign, entry, folded(game, entry))
            remember(recent, campaign)
            yield campaign

    def latest_snapshot(self, version: int | None) -> Campaign:
        """The newest sound one at or before a version."""
        if version is not None and self._pending_snapshots:
            place = bisect_right(self._pending_snapshots, version, key=lambda it: it.version)
            if place:
                return self._pending_snapshots[place - 1]
        for number, snapshot in self.store.snapshots_back_from(version):
            if snapshot and snapshot.campaign.checksum == self.entry(number).checksum:
                return self._with_catalog(snapshot)
        return BEFORE_THE_START

    def _with_catalog(self, snapshot: Snapshot) -> Campaign:
        campaign = snapshot.campaign
        if snapshot.packs not in self._catalogs:
            packs = {digest: self._pack(campaign, digest) for digest in snapshot.packs}
            self._catalogs[snapshot.packs] = catalog_of(packs)
        return replace(
            campaign, game=replace(campaign.game, catalog=self._catalogs[snapshot.packs])
        )

    def _pack(self, campaign: Campaign, digest: str) -> Pack:
        number = campaign.packs.get(digest, FIRST_ENTRY)
        for event in self.entry(number).events:
            if isinstance(event, PackLoaded) and event.digest == digest:
                return event.pack
        raise Damaged(number, "lacks the pack that a snapshot names")


def folded(game: Game, entry: Entry) -> Game:
    try:
        return fold(game, entry.events)
    except (LookupError, TypeError, ValueError, AttributeError, DarksignError):
        raise Damaged(entry.number, "does not fit the game before it") from None


def last_of(start: Campaign, later: Iterator[Campaign]) -> Campaign:
    return next(iter(deque(later, maxlen=1)), start)


def remember(recent: dict[int, Game], campaign: Campaign) -> None:
    recent[campaign.version] = campaign.game
    recent.pop(campaign.version - RECENT_STATES, None)
