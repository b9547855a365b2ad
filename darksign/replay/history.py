"""Adding to the history. Entries stay pending until one `save`, so any batch is all or nothing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, Self

from darksign.domain.events.base import Event
from darksign.domain.events.world import SessionBegan
from darksign.domain.state.game import Game
from darksign.replay import snapshots
from darksign.replay.campaign import BEFORE_THE_START, Campaign, advance
from darksign.replay.codec import UNSEALED, seal
from darksign.replay.entry import GAME_KINDS, Entry, EntryKind, Sealed
from darksign.replay.errors import StorageTrouble
from darksign.replay.store import Store
from darksign.replay.timeline import Timeline, last_of, remember


class Report(Protocol):
    """Takes diagnostics."""

    def __call__(self, event: str, /, **facts: object) -> object: ...


def silent(event: str, /, **facts: object) -> None:
    """The report that goes nowhere."""


class History(Timeline):
    def __init__(self, store: Store, report: Report = silent) -> None:
        super().__init__(store)
        self.report = report
        self.campaign = BEFORE_THE_START
        self._last_snapshot = BEFORE_THE_START

    @classmethod
    def open(cls, path: Path, report: Report = silent) -> Self:
        history = cls(Store(path), report)
        try:
            history.refresh()
        except BaseException:
            history.close()
            raise
        return history

    def close(self) -> None:
        self.store.close()

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def tip(self) -> int:
        return self.campaign.tip

    @property
    def dice_seed(self) -> str:
        return f"{self.store.founding.seed}/{self.campaign.salt}"

    def refresh(self) -> None:
        """Catch up with whatever other processes have written."""
        if self._pending or self.store.head() == self.campaign.version:
            return
        start = self.latest_snapshot(None)
        # Read after the snapshot, so that a concurrent writer cannot put the snapshot ahead of it.
        head = self.store.head()
        self._states.clear()
        self.campaign = last_of(start, self.replay(start, self.entries(start.version + 1, head)))
        self._last_snapshot = start

    def append(
        self,
        kind: EntryKind,
        base: int,
        game: Game,
        events: tuple[Event, ...] = (),
        **details: Any,
    ) -> Entry:
        """`game` is what the entry leaves. The details are further fields of the entry."""
        number = self.campaign.version + 1
        if kind in GAME_KINDS:
            begins_session = any(isinstance(event, SessionBegan) for event in events)
            details["session_start"] = number if begins_session else self.entry(base).session_start
        details.setdefault("time", int(time.time()))
        entry: Entry = Entry(
            checksum=UNSEALED,
            number=number,
            previous=self.campaign.checksum,
            base=base,
            kind=kind,
            events=events,
            **details,
        )
        sealed = seal(entry)
        self._take_on(sealed, advance(self.campaign, sealed.entry, game))
        return sealed.entry

    def adopt(self, sealed: Sealed) -> None:
        """Add an entry that was sealed elsewhere, such as one from a backup."""
        self._take_on(sealed, next(self.replay(self.campaign, [sealed.entry])))

    def _take_on(self, sealed: Sealed, campaign: Campaign) -> None:
        self._pending.append(sealed)
        self.campaign = campaign
        remember(self._states, campaign)
        if snapshots.is_due(campaign, sealed.entry.base, self._last_snapshot):
            self._pending_snapshots.append(campaign)
            self._last_snapshot = campaign

    def save(self) -> None:
        if not self._pending:
            return
        self.store.append(self._pending)
        taken = self._pending_snapshots
        self._pending, self._pending_snapshots = [], []
        if not taken:
            return
        try:
            self.store.add_snapshots([snapshots.snapshot_of(campaign) for campaign in taken])
            self.report("snapshot", taken=len(taken), version=taken[-1].version)
        except StorageTrouble as trouble:
            # The entries are safe and a snapshot is only a cache, so this is no conflict to retry.
            self.report("snapshot failed", reason=trouble.reason)

    @contextmanager
    def all_or_nothing(self, keep: bool = True) -> Iterator[None]:
        """Drop the entries added inside, if it fails or if they are not to be kept."""
        campaign, last_snapshot = self.campaign, self._last_snapshot
        entries, taken = len(self._pending), len(self._pending_snapshots)
        is_kept = False
        try:
            yield
            is_kept = keep
        finally:
            if not is_kept and len(self._pending) > entries:
                for sealed in self._pending[entries:]:
                    self._states.pop(sealed.entry.number, None)
                del self._pending[entries:], self._pending_snapshots[taken:]
                self.campaign, self._last_snapshot = campaign, last_snapshot
