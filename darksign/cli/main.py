"""The `darksign` command."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path

import click

from darksign.cli import terminal
from darksign.cli.desk import Desk
from darksign.cli.diagnostics import reporter
from darksign.cli.verbs import TOOLS
from darksign.domain.errors import DarksignError

INTERRUPTED = 130


@click.command(
    add_help_option=False,
    # All that follows the first word is the game's own language, which scripts share.
    context_settings={"allow_interspersed_args": False},
)
@click.option("-c", "--campaign", envvar="DARKSIGN_CAMPAIGN", type=click.Path(readable=False))
@click.option("-v", "--verbose", is_flag=True)
@click.option("--log-file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("-h", "--help", "wants_help", is_flag=True)
@click.version_option(package_name="darksign", message="darksign %(version)s")
@click.argument("words", nargs=-1, type=click.UNPROCESSED)
def darksign(
    campaign: str | None,
    verbose: bool,
    log_file: Path | None,
    wants_help: bool,
    words: tuple[str, ...],
) -> None:
    line = ["help", *words] if wants_help or not words else list(words)
    try:
        with closing(Desk(TOOLS, campaign, reporter(verbose, log_file))) as desk:
            terminal.show(desk.perform(line))
    except DarksignError as error:
        terminal.show_error(error)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again on exit.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    terminal.speak_utf8()
    darksign.main(prog_name="darksign", windows_expand_args=False)
