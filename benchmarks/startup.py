"""`darksign status` as a whole process, against importing the three libraries that it needs."""

import compileall
from pathlib import Path
from statistics import median

import darksign
from benchmarks.campaigns import Sample
from benchmarks.measuring import at_most, darksign_cost, heading, process_cost, show

LIBRARIES = "import eventsourcing.application, eventsourcing.sqlite, msgspec, click"
TARGET = 2.5
AIM = 1.5
TRIES = 21


def report(sample: Sample) -> None:
    # An installer compiles the package; a checkout may never have been.
    compileall.compile_dir(Path(darksign.__file__).parent, quiet=1)
    pairs = [
        (process_cost("-c", LIBRARIES).seconds, darksign_cost(sample.path, "status").seconds)
        for _ in range(TRIES)
    ]
    floor, status = (median(times) for times in zip(*pairs, strict=True))
    heading(f"Start-up at {sample.events:,} events: the median of {TRIES} processes")
    show("importing the libraries", f"{floor * 1000:,.0f} ms")
    show("darksign status", f"{status * 1000:,.0f} ms", at_most(status / floor, TARGET))
    show("the same, against the aim", "", at_most(status / floor, AIM))
