"""The entry point. Ctrl-C gives a traceback until `main` begins, so this imports little."""

import gc
import os
import signal
import sys
from contextlib import suppress


def main() -> None:
    # A KeyboardInterrupt inside an import can come out as any error, or as none.
    usual_handler = signal.signal(signal.SIGINT, _stop_before_starting)
    # Imports make no garbage, and looking for it costs a short command a tenth of its time.
    gc.disable()
    from darksign.cli.main import main as run

    gc.freeze()
    gc.enable()
    status = 0
    try:
        signal.signal(signal.SIGINT, usual_handler)
        run()
    except SystemExit as stop:
        status = int(stop.code or 0)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The answer is given, and so is its status.
    _exit_at_once(status)


def _exit_at_once(status: int) -> None:
    """Every file is closed by now, and unloading the modules would take another tenth."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):  # Whoever wrote to it has already said so.
            stream.flush()
    os._exit(status)


def _stop_before_starting(*signal_and_frame: object) -> None:
    os.write(2, b"error: Interrupted. Nothing was saved.\nhint: It is safe to repeat.\n")
    os._exit(130)


if __name__ == "__main__":
    main()
