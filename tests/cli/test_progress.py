import io
import sys
from itertools import count

import pytest

from darksign.cli import progress as progress_module
from darksign.cli.progress import ProgressLine
from darksign.replay.amending import amend


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def line(monkeypatch):
    """Each look at the clock finds it a third of a second later."""
    monkeypatch.setattr(progress_module.time, "monotonic", count(step=1 / 3).__next__)
    return ProgressLine()


def drawn_by(work, monkeypatch, stream=Screen):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "stderr", stream())
        work()
        return [text for text in sys.stderr.getvalue().split("\r") if text]


def read(line, pages):
    with line.awaited():
        for page in range(pages):
            line.reading(page * 500 + 1)


def test_long_reading_is_shown_and_then_wiped(line, monkeypatch):
    assert drawn_by(lambda: read(line, 4), monkeypatch) == [
        "Reading the history: entry 1,001",
        "Reading the history: entry 1,501",
        " " * 32,
    ]


def test_short_work_shows_nothing(line, monkeypatch):
    assert drawn_by(lambda: read(line, 2), monkeypatch) == []


def test_nothing_is_written_to_a_pipe(line, monkeypatch):
    assert drawn_by(lambda: read(line, 9), monkeypatch, io.StringIO) == []


def test_nothing_is_shown_while_the_dm_types(line, monkeypatch):
    assert drawn_by(lambda: [line.reading(1) for _ in range(9)], monkeypatch) == []


def test_a_count_is_not_interrupted_by_the_reading_that_it_causes(line, monkeypatch):
    def run():
        with line.awaited():
            for _ in line.through("abc", 3, "Running"):
                line.reading(1)

    assert drawn_by(run, monkeypatch) == ["Running: 2 of 3", " " * 15]


def test_a_count_that_an_error_cut_short_silences_no_later_reading(line, monkeypatch):
    with line.awaited():
        abandoned = line.through("abc", 3, "Running")
        next(abandoned)

    assert "Reading the history: entry 1,501" in drawn_by(lambda: read(line, 4), monkeypatch)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("restore backup.jsonl copy", "Restoring: "),
        ("verify --salvage copy", "Reading the history: "),
        ("verify --against log.jsonl", "Reading the history: "),
    ],
)
def test_work_on_a_whole_file_shows_its_progress(table, monkeypatch, words, shown):
    table.play("add Oscar\nbackup backup.jsonl\nexport jsonl -o log.jsonl")
    monkeypatch.setattr(progress_module, "QUIET_SECONDS", 0)

    def work():
        with progress_module.progress.awaited():
            table.play(words)

    assert any(it.startswith(shown) for it in drawn_by(work, monkeypatch))


def test_an_amendment_tells_of_each_entry_that_it_decides_again(table):
    table.play("add Oscar\nnote one\nnote two\nnote three")
    history, told = table.history, []
    target = history.entry(3)
    history.on_read = told.append

    amend(history, target, None, text="amend 3 --drop")

    assert {4, 5} <= set(told)
