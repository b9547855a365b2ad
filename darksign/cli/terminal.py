"""Putting lines on the screen."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO, TypeVar

import click
import msgspec

from darksign.cli.spans import Span, Styled, folded
from darksign.domain.errors import DarksignError
from darksign.projections.text import printable

T = TypeVar("T")

STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "dim": {"dim": True},
    "good": {"fg": "green"},
    "warn": {"fg": "yellow"},
    "bad": {"fg": "red"},
    "ally": {"fg": "cyan"},
    "fire": {"fg": "bright_yellow", "bold": True},
}
LINES_PER_WRITE = 200
LONG_WORK = 20_000
"""Steps. Anything shorter is over before a progress bar could be read."""


class Unshown(DarksignError):
    exit_status = 3

    def __init__(self, error: OSError) -> None:
        super().__init__(
            f"Cannot write the answer: {error.strerror or error}.",
            "The command itself was carried out, so do not repeat it; `log` shows it.",
        )


class Caution(str):
    """A warning. It goes to standard error."""


class Flush(str):
    """No line at all: what came before must be on the screen before the answer goes on."""


FLUSH = Flush()

Line = str | Sequence[Span]
Answer = Iterable[Line]


def speak_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def wants_colour(stream: TextIO) -> bool:
    return (
        bool(stream and stream.isatty())
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    )


def render(line: Line, in_colour: bool = False) -> str:
    if isinstance(line, str):
        return printable(line)
    return "".join(_render_span(span, in_colour) for span in line)


def _render_span(span: Span, in_colour: bool) -> str:
    if isinstance(span, str):
        return printable(span)
    text = printable(span.text)
    return click.style(text, **STYLES[span.style]) if in_colour and text else text


def show(answer: Answer) -> None:
    lines = iter(answer)
    try:
        _show(lines)
    except OSError as error:
        # What is left in the buffer would fail again, at the next answer or at exit.
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # A reader such as `head` has seen enough.
            raise Unshown(error) from None
        _show(lines)  # The rest of a script's answer may still have a backup to write.


def _show(answer: Answer) -> None:
    in_colour, width = wants_colour(sys.stdout), _width_of_screen(sys.stdout)
    batch: list[str] = []

    def flush() -> None:
        if batch:
            click.echo("\n".join(batch), color=True)
            batch.clear()

    try:
        for line in answer:
            if isinstance(line, Caution):
                flush()
                _complain([Styled("warning: ", "warn"), line])
            elif isinstance(line, Flush):
                flush()
            else:
                batch += [render(it, in_colour) for it in _fitted(line, width)]
            if len(batch) >= LINES_PER_WRITE:
                flush()
    finally:
        flush()


def show_error(error: DarksignError) -> None:
    first, *more = error.reason.split("\n")
    _complain([Styled("error: ", "bad"), first])
    for line in more:
        _complain([line])
    _complain([Styled("hint: ", "dim"), error.hint])


def _complain(line: Line) -> None:
    with suppress(OSError):  # There is nowhere left to say so; the exit status still tells.
        for part in _fitted(line, _width_of_screen(sys.stderr)):
            click.echo(render(part, wants_colour(sys.stderr)), err=True, color=True)


def _width_of_screen(stream: TextIO) -> int | None:
    with suppress(AttributeError, OSError):  # It is no terminal.
        return os.get_terminal_size(stream.fileno()).columns
    return None


def _fitted(line: Line, width: int | None) -> Iterable[Line]:
    """A terminal would break in the middle of a word. A plain string may be data, so it stays."""
    return folded(line, width) if width and not isinstance(line, str) else [line]


def as_json(value: object) -> list[Line]:
    return list(msgspec.json.format(msgspec.json.encode(value), indent=2).decode().split("\n"))


def with_progress(
    steps: Iterable[T], length: int, label: str, long: int = LONG_WORK
) -> Iterator[T]:
    if length < long or not sys.stderr.isatty():
        yield from steps
        return
    every = max(1, length // 100)
    with click.progressbar(steps, length, label, file=sys.stderr, update_min_steps=every) as bar:
        yield from bar
