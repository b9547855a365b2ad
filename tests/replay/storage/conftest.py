"""Fixtures for the tests of storage."""

import pytest

from tests.replay.storage.tampering import EVENING, play_to, run


@pytest.fixture
def evening(table):
    """The path of a campaign of 12 entries, in which Oscar ends with 67 souls."""
    run(table, EVENING.splitlines())
    table.close()
    return table.path


@pytest.fixture
def season(table):
    """The same, played on to entry 250: snapshots at 100 and 200, and 305 souls."""
    run(table, EVENING.splitlines())
    play_to(table, 250)
    table.close()
    return table.path
