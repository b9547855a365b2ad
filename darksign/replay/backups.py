"""A backup is JSON Lines: a header, every entry of every line exactly as stored, and a trailer."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from darksign.domain.errors import NotUnderstood
from darksign.replay.codec import FORMAT, OPENING, codec_for, encode, founding_of, unseal
from darksign.replay.entry import FIRST_ENTRY, Sealed
from darksign.replay.errors import BrokenChain, Damaged
from darksign.replay.history import History
from darksign.replay.playing import new_campaign
from darksign.replay.store import Store
from darksign.replay.verifying import sound_rows

LONGEST_TRAILER = 200

PlacedLine = tuple[str, bytes]


class Header(Struct, frozen=True, forbid_unknown_fields=True):
    darksign_backup: int


class Trailer(Struct, frozen=True, forbid_unknown_fields=True):
    """Without it, a backup that was cut at the end of a line would look whole."""

    entries: int
    last_checksum: str


def backup_lines(store: Store, last: int) -> Iterator[str]:
    yield encode(Header(FORMAT)).decode()
    checksum = ""
    for sealed in sound_rows(store, last):
        checksum = sealed.entry.checksum
        yield _as_line(sealed)
    yield encode(Trailer(last, checksum)).decode()


def _as_line(sealed: Sealed) -> str:
    """JSON allows rows that darksign never writes, and that `restore` could not read back."""
    with suppress(UnicodeError):
        if sealed.row.endswith(b"}") and b"\n" not in sealed.row and b"\r" not in sealed.row:
            return sealed.row.decode()
    raise Damaged(sealed.entry.number, "is not one line of text")


def is_backup(path: Path) -> bool:
    with suppress(OSError):  # One that cannot be read is for the writer to complain of.
        if path.is_file():
            with path.open("rb") as file:
                return b'{"darksign_backup":' in file.read(LONGEST_TRAILER)
    return False


def require_replaceable(path: Path, store: Store, last: int) -> None:
    """A new backup may replace only an older one of the same history, which it contains."""
    if not path.is_file() or path.stat().st_size == 0:
        return
    try:
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - LONGEST_TRAILER))
            trailer = msgspec.json.decode(file.read().split()[-1], type=Trailer)
        if FIRST_ENTRY <= trailer.entries <= min(last, store.head()):
            (entry,) = store.page(trailer.entries, trailer.entries)
            if entry.checksum == trailer.last_checksum:
                return
    except (OSError, IndexError, UnicodeError, msgspec.DecodeError):
        pass
    raise NotUnderstood(
        f"{path} exists, and is not an earlier backup of this campaign.", "Write to another file."
    )


def restore(text_lines: Iterable[str], path: Path, source: str) -> int:
    """Build a new campaign from a backup's lines. Returns the number of entries."""
    lines = _placed(text_lines, source)
    place, header = next(lines, (f"{source}, line 1", b""))
    _check_header(place, header)
    place, row = next(lines, (place, b""))
    try:
        first = unseal(FIRST_ENTRY, row, codec_for(founding_of(row).rules).entries)
        with new_campaign(path, Sealed(first, row)) as history:
            _adopt_the_rest(history, lines, place)
            return history.campaign.version
    except Damaged as damage:
        raise _bad_line(place, f"entry {damage.number} {damage.problem}") from None


def _placed(text_lines: Iterable[str], source: str) -> Iterator[PlacedLine]:
    for number, line in enumerate(text_lines, start=1):
        if text := line.strip():
            yield f"{source}, line {number}", text.encode()


def _check_header(place: str, line: bytes) -> None:
    try:
        version = msgspec.json.decode(line, type=Header).darksign_backup
    except msgspec.DecodeError:
        raise NotUnderstood(
            f"{place}: this is not a darksign backup.",
            "`backup FILE` makes one, in UTF-8; an export is not a backup.",
        ) from None
    if version != FORMAT:
        raise NotUnderstood(
            f"{place}: this backup is in format {version}, and this darksign reads {FORMAT}.",
            "Upgrade darksign.",
        )


def _adopt_the_rest(history: History, lines: Iterator[PlacedLine], place: str) -> None:
    """`place` is that of the last entry adopted."""
    for next_place, row in lines:
        if not row.startswith(OPENING):
            return _check_trailer(history, next_place, row, lines)
        number = history.campaign.version + 1
        try:
            history.adopt(Sealed(unseal(number, row, history.store.codec.entries), row))
        except Damaged as damage:
            blamed = place if isinstance(damage, BrokenChain) else next_place
            raise _bad_line(blamed, f"entry {damage.number} {damage.problem}") from None
        place = next_place
    raise _bad_line(place, "the backup ends here, too soon")


def _check_trailer(history: History, place: str, row: bytes, rest: Iterator[PlacedLine]) -> None:
    if row != encode(Trailer(history.campaign.version, history.campaign.checksum)):
        raise _bad_line(place, "this is neither the next entry nor the backup's proper end")
    if extra := next(rest, None):
        extra_place, _ = extra
        raise _bad_line(extra_place, "something follows the end of the backup")


def _bad_line(place: str, problem: str) -> NotUnderstood:
    return NotUnderstood(
        f"{place}: {problem}.",
        "The backup was cut or edited. Use another copy; nothing was made.",
    )
