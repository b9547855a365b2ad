"""Telling an earlier export from a file that the user wrote or added to. Every line must fit."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

import msgspec
from msgspec import Struct

from darksign.projections.exports import (
    character_sheet,
    checksums,
    jsonl,
    markdown,
    recap_shape,
    spreadsheets,
)

CHRONICLE_ITEM = re.compile(r"- .* \*\(entry [0-9]+(; .+)?\)\*")
CHRONICLE_LINE = re.compile(
    r"|## Session [0-9]+(: .+)?|### Fight in .+|### After the fight|#### Round [0-9]+"
    r"|\*\*.+\.\*\*|  - \*.+\*"
)
PAGE_STORY = '<script type="application/json" id="story">{"reels":'
PAGE_DM_BADGE = '<p class="badge">DM\'s copy'


class _Header(Struct):
    format: str
    audience: str


class _Numbered(Struct):
    entry: int


def audience_of(form: str, lines: Iterable[str]) -> str | None:
    """Whom these lines were written for, "dm" or "players", if darksign wrote them in this form."""
    try:
        return READERS[form](iter(lines))
    except (ValueError, csv.Error, msgspec.DecodeError, RecursionError):
        return None


def _audience(is_dm: bool) -> str:
    return "dm" if is_dm else "players"


def _chronicle(lines: Iterator[str]) -> str | None:
    body = checksums.checked(lines)
    title, gap, opening = islice(body, 3)
    if not title.startswith("# ") or gap:
        return None
    is_dm = opening == markdown.DM_NOTICE
    is_ours = False  # Headings alone may be someone's outline.
    for line in body if is_dm else chain([opening], body):
        if CHRONICLE_ITEM.fullmatch(line) or checksums.COMMENT.fullmatch(line):
            is_ours = True
        elif not CHRONICLE_LINE.fullmatch(line):
            return None
    return _audience(is_dm) if is_ours else None


def _page(lines: Iterator[str]) -> str | None:
    body = checksums.checked(lines)
    if next(body, "") != "<!doctype html>":
        return None
    has_story = is_dm = False
    last = ""
    for line in filter(None, body):
        has_story |= line.startswith(PAGE_STORY)
        is_dm |= line.lstrip().startswith(PAGE_DM_BADGE)
        last = line
    is_whole = last == "</html>" or checksums.COMMENT.fullmatch(last)
    return _audience(is_dm) if has_story and is_whole else None


def _spreadsheet(columns_for: Callable[[bool], list[str]], lines: Iterator[str]) -> str | None:
    header = next(lines, "").removeprefix(spreadsheets.BYTE_ORDER_MARK).rstrip().split(",")
    # One from before a column was added is still ours.
    known = {it for it in (True, False) if _shared(header) == _shared(columns_for(it))}
    if not known:
        return None
    if not all(len(row) == len(header) and row[0].isdecimal() for row in csv.reader(lines)):
        return None
    return _audience(True in known)


def _shared(columns: list[str]) -> list[str]:
    return [column for column in columns if column != spreadsheets.FIRST_ENTRY_COLUMN]


def _sheet(lines: Iterator[str]) -> str | None:
    body = checksums.checked(lines)
    title, gap, subtitle, _, notice = islice(body, 5)
    if not title.startswith("# ") or gap or not subtitle.startswith(character_sheet.SUBTITLE):
        return None
    is_whole = any(map(checksums.COMMENT.fullmatch, body))
    return _audience(notice == markdown.DM_NOTICE) if is_whole else None


def _json_lines(lines: Iterator[str]) -> str | None:
    header = msgspec.json.decode(next(lines, ""), type=_Header)
    for line in lines:
        msgspec.json.decode(line, type=_Numbered)
    return header.audience if header.format == jsonl.FORMAT else None


def _recap(lines: Iterator[str]) -> str | None:
    title = next(lines, "")
    if not title.startswith("# Session "):
        return None
    recap = recap_shape.match(title + "".join(lines))
    return _audience(bool(recap["notice"] or recap["reasons"])) if recap else None


READERS: dict[str, Callable[[Iterator[str]], str | None]] = {
    "md": _chronicle,
    "html": _page,
    "csv": partial(_spreadsheet, spreadsheets.log_columns),
    "ledger": partial(_spreadsheet, spreadsheets.ledger_columns),
    "souls": partial(_spreadsheet, spreadsheets.souls_columns),
    "sheet": _sheet,
    "jsonl": _json_lines,
    "recap": _recap,
}
