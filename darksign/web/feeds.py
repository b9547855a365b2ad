"""Sending each screen its picture again whenever that has changed, and at no other time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec import Struct

from darksign.app.unit_of_work import UnitOfWork
from darksign.domain.errors import DarksignError
from darksign.domain.structs import replace
from darksign.domain.viewer import DM, Viewer
from darksign.projections.hearings import Hearing, open_hearings
from darksign.projections.live import LivePictures, Picture
from darksign.projections.viewpoint import Viewpoint
from darksign.projections.winding import Winding, winding_from
from darksign.replay.storage.files import stamp_of
from darksign.web.campaign import ServedCampaign
from darksign.web.links import Links

WATCH_SECONDS = 0.02
RETRY_SECONDS = 1
HEARTBEAT_SECONDS = 10
HEARTBEAT = b":\n\n"


class Update(Struct, frozen=True, omit_defaults=True):
    picture: Picture
    are_phones_locked: bool
    disputes: list[Hearing]
    version: int = 0
    winding: Winding | None = None
    keeps_ground: bool = False
    """The ground is left out, as it has not changed. With a picture, it can be megabytes."""


class _Latest(NamedTuple):
    previous: bytes
    event: bytes
    opening: Update | None
    """The whole of it, for a screen that did not get the previous event."""


class _Feed:
    """One viewer's, shared by all of that viewer's screens."""

    def __init__(self) -> None:
        self.screens: set[asyncio.Event] = set()
        self.seen: Update | None = None
        """Without its version or winding, so that it can be compared."""
        self.tip = 0
        self.latest = _Latest(b"", b"", None)
        """One value, since it is made in the campaign's thread and read in the server's."""

    def take(self, seen: Update, view: Viewpoint) -> None:
        version = view.history.campaign.version
        old_tip, self.tip = self.tip, view.tip
        if seen == self.seen and not view.viewer.is_dm:
            return
        update = replace(seen, version=version)
        winding = winding_from(old_tip, view) if 0 < old_tip <= version else None
        change = replace(update, winding=winding)
        still = seen.picture.still
        if still.ground and self.seen and still.ground == self.seen.picture.still.ground:
            picture = replace(seen.picture, still=replace(still, ground=None))
            change = replace(change, picture=picture, keeps_ground=True)
        self.seen, self.latest = seen, _Latest(self.latest.event, _event(change), update)


class Feeds:
    def __init__(self, campaign: ServedCampaign, links: Links) -> None:
        self._campaign, self._links = campaign, links
        self._feeds: dict[Viewer, _Feed] = {}
        self._stamp: object = None
        self._is_due = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None
        self._is_closed = False

    def screens(self, viewer: Viewer | None = None) -> int:
        return sum(len(it.screens) for at, it in self._feeds.items() if viewer in (None, at))

    def refresh(self) -> None:
        self._is_due.set()

    def wake(self) -> None:
        """Each screen checks that it may still listen."""
        for feed in self._feeds.values():
            for screen in feed.screens:
                screen.set()

    def close(self) -> None:
        self._is_closed = True
        self.wake()

    async def events(self, viewer: Viewer, is_welcome: Callable[[], bool]) -> AsyncIterator[bytes]:
        """A slow screen skips to the latest picture, so nothing piles up for it."""
        feed, screen = self._feeds.setdefault(viewer, _Feed()), asyncio.Event()
        feed.screens.add(screen)
        if feed.seen is None:
            self.refresh()
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        sent = b""
        try:
            while not self._is_closed and is_welcome():
                screen.clear()
                previous, event, opening = feed.latest
                if opening and event != sent:
                    yield event if sent and sent == previous else _event(opening)
                    sent = event
                try:
                    await asyncio.wait_for(screen.wait(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield HEARTBEAT
        finally:
            feed.screens.discard(screen)
            if not feed.screens:
                del self._feeds[viewer]

    async def _watch(self) -> None:
        """Any program may write, and a look at the file's stamp costs next to nothing."""
        loop = asyncio.get_running_loop()

        timer: asyncio.TimerHandle

        def look() -> None:
            nonlocal timer
            timer = loop.call_later(WATCH_SECONDS, look)
            with suppress(DarksignError, OSError):  # A synced folder may be replacing it.
                if not self._feeds or stamp_of(self._campaign.path) != self._stamp:
                    self.refresh()

        timer = loop.call_later(WATCH_SECONDS, look)
        try:
            while self._feeds:
                await self._is_due.wait()
                self._is_due.clear()
                await self._send_what_has_changed()
        finally:
            timer.cancel()

    async def _send_what_has_changed(self) -> None:
        feeds = dict(self._feeds)
        before = {viewer: feed.latest.event for viewer, feed in feeds.items()}
        try:
            self._stamp = stamp_of(self._campaign.path)
            await self._campaign.ask(DM, partial(self._update_all, feeds))
        except Exception as fault:  # The screens keep what they have, and it is tried again.
            self._campaign.report("fault", line=repr(fault))
            await asyncio.sleep(RETRY_SECONDS)
            self._stamp = None
        for viewer, feed in feeds.items():
            # Waking a screen for nothing would put off its heartbeat, and so time a secret.
            if feed.latest.event != before[viewer]:
                for screen in feed.screens:
                    screen.set()

    def _update_all(self, feeds: dict[Viewer, _Feed], work: UnitOfWork) -> None:
        history = work.history
        version, is_locked = history.campaign.version, self._links.are_phones_locked
        pictures = LivePictures(history, version)
        for viewer, feed in feeds.items():
            view = Viewpoint(history, history.tip, viewer)
            disputes = open_hearings(view) if viewer.is_dm else []
            feed.take(Update(pictures.for_viewer(viewer), is_locked, disputes), view)


def _event(update: Update) -> bytes:
    return b"data: " + msgspec.json.encode(update) + b"\n\n"
