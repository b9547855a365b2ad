"""Telling a campaign from any other file, and making new files safely."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from darksign.domain.errors import NotUnderstood
from darksign.replay.codec import FORMAT
from darksign.replay.errors import StorageTrouble, Unsound

SUFFIX = ".darksign"
APPLICATION_ID = int.from_bytes(b"DKSG")
SCHEMA = {
    ("table", "stored_events"),
    ("table", "stored_snapshots"),
    ("index", "sqlite_autoindex_stored_events_1"),
}
FROM_A_COPY = "Use a copy of the file, or `restore` a backup."


def with_suffix(name: str | Path) -> Path:
    return Path(name if str(name).lower().endswith(SUFFIX) else f"{name}{SUFFIX}")


def require_file(path: Path) -> None:
    if not path.is_file():
        raise NotUnderstood(f"There is no campaign at {path}.", "`darksign new NAME` makes one.")


def require_campaign(path: Path, query: Callable[[str], list[Any]]) -> None:
    if query("PRAGMA application_id") != [(APPLICATION_ID,)]:
        raise _foreign(path)
    [(version,)] = query("PRAGMA user_version")
    if version != FORMAT:
        raise StorageTrouble(
            f"{path} is in format {version}, and this darksign reads format {FORMAT}.",
            "It was made by a newer darksign; upgrade to open it.",
        )
    [(page_size,)] = query("PRAGMA page_size")
    if path.stat().st_size % page_size:
        raise corrupt(path)
    # A trigger or a view would be someone else's code, run by our own statements.
    if set(query("SELECT type, name FROM sqlite_master")) != SCHEMA:
        raise StorageTrouble(f"{path} has been altered by another program.", FROM_A_COPY)


def is_campaign(path: Path) -> bool:
    """Judged by its name or its header, without opening it as a database."""
    if path.name.lower().endswith((SUFFIX, f"{SUFFIX}-journal")):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)


def corrupt(path: Path) -> Unsound:
    return Unsound(f"{path} is damaged or cut short.", FROM_A_COPY)


def _foreign(path: Path) -> StorageTrouble:
    return StorageTrouble(f"{path} is not a darksign campaign.", "Name the right file with -c.")


def explain(path: Path, error: Exception) -> StorageTrouble:
    """Put a failure of SQLite or of the operating system in plain words."""
    said = (error.strerror if isinstance(error, OSError) else None) or str(error)
    problem = said.lower()
    if "not a database" in problem:
        return _foreign(path)
    if any(sign in problem for sign in ("readonly", "read-only", "permission", "unable to open")):
        return StorageTrouble(
            f"{path} is read-only, or may not be opened.",
            "Nothing changed. Allow writing to the file and its folder, or work on a copy.",
        )
    if "full" in problem or "no space" in problem:
        return StorageTrouble("The disk is full.", "Nothing changed. Free some space, then retry.")
    if "locked" in problem:
        return StorageTrouble(f"Another program has locked {path}.", "Close it, then retry.")
    if isinstance(error, OSError) or "i/o" in problem:
        return StorageTrouble(
            f"The disk failed on {path}: {said}.", "Nothing changed. It may be full or unplugged."
        )
    return corrupt(path)


@contextmanager
def built_aside(path: Path, may_replace: bool = False) -> Iterator[Path]:
    """Yield an empty draft file, which takes the path only if all goes well."""
    try:
        if not may_replace and path.exists():
            raise _exists(path)
        if not path.parent.is_dir():
            raise NotUnderstood(f"There is no folder {path.parent}.", "Make it first.")
        draft = path.with_name(f".darksign-{os.urandom(6).hex()}.draft")
        draft.touch(exist_ok=False)
        try:
            yield draft
            _take_place(draft, path, may_replace)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise explain(path, error) from error


def _take_place(draft: Path, path: Path, may_replace: bool) -> None:
    if may_replace:
        draft.replace(path)
        return
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        raise
    except OSError:
        # USB sticks and some synced folders have no links: claim the name, then fill it.
        path.touch(exist_ok=False)
        draft.replace(path)


def _exists(path: Path) -> NotUnderstood:
    return NotUnderstood(f"{path} already exists.", "Pick another name; nothing is overwritten.")
