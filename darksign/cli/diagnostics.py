"""structlog diagnostics, for -v and --log-file. Without them it is not even imported."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from darksign.domain.errors import NotUnderstood
from darksign.projections.text import printable
from darksign.replay.files import is_campaign
from darksign.replay.history import Report, silent


def reporter(is_verbose: bool, log_file: Path | None) -> Report:
    if not (is_verbose or log_file):
        return silent
    import structlog

    def logger(file: TextIO, renderer: structlog.types.Processor) -> structlog.BoundLogger:
        stamp = structlog.processors.TimeStamper(fmt="iso")
        bound: structlog.BoundLogger = structlog.wrap_logger(
            structlog.WriteLogger(file), [structlog.processors.add_log_level, stamp, renderer]
        )
        return bound

    loggers = []
    if is_verbose:
        loggers.append(logger(sys.stderr, structlog.dev.ConsoleRenderer(colors=False)))
    if log_file:
        loggers.append(logger(_open_for_appending(log_file), structlog.processors.JSONRenderer()))

    def report(event: str, /, **facts: object) -> None:
        safe = {key: printable(it) if isinstance(it, str) else it for key, it in facts.items()}
        for each in loggers:
            with suppress(OSError):  # A full disk must not make a saved command look failed.
                each.info(event, **safe)

    return report


def _open_for_appending(path: Path) -> TextIO:
    try:
        if is_campaign(path):
            raise NotUnderstood(f"{path} is a campaign.", "Send diagnostics to another file.")
        return path.open("a", encoding="utf-8")
    except OSError as error:
        raise NotUnderstood(
            f"Cannot write {path}: {error.strerror}.", "Pick another file."
        ) from None
