"""Each viewer's secret. They are kept in a file of their own, so no export or backup has them."""

import os
import secrets
from collections.abc import Iterable
from hmac import compare_digest
from pathlib import Path
from tempfile import mkstemp

import msgspec
from msgspec import Struct

from darksign.domain.structs import replace
from darksign.domain.viewer import DM, TABLE, Viewer, player_of
from darksign.replay.storage import files

SECRET_BYTES = 24


class _Kept(Struct, frozen=True):
    campaign: str
    """The checksum of its first entry. A new campaign of the same name gets new links."""
    by_seat: dict[str, str] = {}
    are_phones_locked: bool = False


class Links:
    """The file is read at each use, so a link revoked by one program is dead in every other."""

    def __init__(self, campaign: Path, first_checksum: str) -> None:
        self.path = campaign.with_name(f".{campaign.name}.links")
        self._campaign = first_checksum

    def viewer_with(self, secret: str) -> Viewer | None:
        offered = secret.encode(errors="replace")
        by_seat = self._read().by_seat.items()
        found = [seat for seat, kept in by_seat if compare_digest(kept.encode(), offered)]
        return _viewer_at(found[0]) if found else None

    def secrets_of(self, viewers: Iterable[Viewer]) -> list[str]:
        """Those that are missing are made."""
        kept, seats = self._read(), [_seat_of(it) for it in viewers]
        by_seat = {seat: secrets.token_urlsafe(SECRET_BYTES) for seat in seats} | kept.by_seat
        if by_seat != kept.by_seat:
            self._write(replace(kept, by_seat=by_seat))
        return [by_seat[seat] for seat in seats]

    def revoke(self, viewer: Viewer) -> None:
        kept = self._read()
        others = {seat: it for seat, it in kept.by_seat.items() if seat != _seat_of(viewer)}
        self._write(replace(kept, by_seat=others))

    @property
    def are_phones_locked(self) -> bool:
        return self._read().are_phones_locked

    def lock_phones(self, are_locked: bool) -> None:
        self._write(replace(self._read(), are_phones_locked=are_locked))

    def _read(self) -> _Kept:
        try:
            kept = msgspec.json.decode(self.path.read_bytes(), type=_Kept)
        except (FileNotFoundError, msgspec.DecodeError):
            return _Kept(self._campaign)
        except OSError as error:
            raise files.explain(self.path, error) from error
        return kept if kept.campaign == self._campaign else _Kept(self._campaign)

    def _write(self, kept: _Kept) -> None:
        try:
            # Only its owner can read what mkstemp makes.
            handle, draft = mkstemp(dir=self.path.parent, prefix=self.path.name)
            with os.fdopen(handle, "wb") as file:
                file.write(msgspec.json.encode(kept))
            Path(draft).replace(self.path)
        except OSError as error:
            raise files.explain(self.path, error) from error


def _seat_of(viewer: Viewer) -> str:
    return f"player:{viewer.character}" if viewer.character else viewer.role


def _viewer_at(seat: str) -> Viewer:
    return {"dm": DM, "table": TABLE}.get(seat) or player_of(seat.removeprefix("player:"))
