"""The entry point."""

import gc


def main() -> None:
    # Imports make no garbage, and looking for it costs a short command a tenth of its time.
    gc.disable()
    from darksign.cli.main import main as run

    gc.freeze()
    gc.enable()
    run()


if __name__ == "__main__":
    main()
