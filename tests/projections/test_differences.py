"""Any difference in state is told."""

from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from msgspec import Struct

from darksign.domain.rules import SYSTEM_NAMES
from darksign.domain.structs import replace
from darksign.domain.viewer import DM, TABLE
from darksign.projections.diff import differences, tell_difference
from darksign.projections.state_diff import Rank, leaves
from tests.random_play import random_line, set_up, try_line

RAT = '[[monster]]\nname = "Grub"\nhp = {}\n'


@pytest.mark.parametrize(
    ("first", "then", "told"),
    [
        ("map a.txt", "map b.txt", "Table: Start map 3x1 -> another 3x1"),
        ("place Firebomb a1", "place 2 Lifegem b1", "Table: Start loot none -> 2 x Lifegem at b1"),
        ("load a.toml", "load b.toml", "Table: Grub hp 4 -> 9"),
        (
            "bonfire Ash --keeper Ana",
            "keeper Ash Quelaan",
            "Table: Start Ash keeper Ana -> Quelaan",
        ),
    ],
)
def test_a_change_that_is_on_no_sheet_is_told_in_words(table, first, then, told):
    files = {"a.txt": "...", "b.txt": ".#.", "a.toml": RAT.format(4), "b.toml": RAT.format(9)}
    for name, text in files.items():
        Path(name).write_text(text)
    table.play(f"{first}\n{then}")

    assert table.play("diff 3").splitlines()[1:] == [f"  {told}"]
    assert differences(table.history.system, table.history.state(3), table.game, TABLE) == []


def test_a_changed_duration_is_told_beside_other_changes(table):
    table.play("add Oscar\ncondition oscar poisoned 1m\namend 4 condition oscar poisoned 2m")
    table.play("damage oscar 1")

    assert "10 -> 9 HP, poisoned time left 1 minute -> 2 minutes" in table.play("diff 4")


def test_who_has_acted_is_told_only_if_nothing_else_differs_and_then_by_name(table):
    table.play("add Oscar gear=Sword\nadd Rhea\nspawn Rat hp=1 -n 2")
    table.play("fight oscar=20 r1=15 r2=10 rhea=5\nattack r1 d20=1\nnext\nnext")
    game = table.game
    rested = replace(game, fights={"Start": replace(game.fight, acted=game.fight.acted[:2])})

    assert "acted" not in table.play("amend --skip-conflicts 7 oscar attack r1 d20=19")
    [difference] = differences(table.history.system, rested, game, DM)
    assert tell_difference(difference).endswith("acted Oscar, Rat 1 -> Oscar, Rat 1, Rat 2")


def test_a_lock_with_no_key_is_told(table):
    Path("hall.txt").write_text(".+.")
    table.play("map hall.txt\nlock b1")

    assert table.play("undo").endswith("  Table: Start lock at b1 with no key -> none")


def test_levels_of_exhaustion_are_told_once(new_table):
    table = new_table("ds5e")
    table.play("add Oscar\ncondition oscar exhaustion 3 10m")

    assert "as stored" not in table.play("undo")


def test_state_that_no_list_knows_of_is_always_told():
    class Door(Struct):
        name: str
        is_open: bool

    [leaf] = leaves({"doors": (Door("Gate", False),)}, {"doors": (Door("Gate", True),)})

    assert leaf == (("Gate", "is_open"), False, True, Rank.NEWS)


@pytest.mark.parametrize("rules", SYSTEM_NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_two_games_differ_exactly_when_a_difference_is_told(rules, seed, new_table):
    random, table = Random(seed), new_table(rules)
    set_up(table)
    games = [table.game]
    for _ in range(150):
        if try_line(table, random_line(random, table)):
            game = table.history.state_before(entry := table.history.entry(table.history.tip))
            # Event by event, since one command's worded changes would cover for the rest.
            games += [game, *((game := event.evolve(game)) for event in entry.events)]

    for before, after in [*pairwise(games), *(random.sample(games, 2) for _ in range(20))]:
        found = differences(table.history.system, before, after, DM)

        assert bool(found) == (before != after)
        assert all(tell_difference(it).partition(": ")[2] for it in found)


def test_slots_are_told_level_by_level(new_table):
    table = new_table("ds5e")
    table.play("add Rhea class=cleric level=5 spells=Bless\nrhea cast Bless")

    assert "slots_left 3, 3, 2 -> 4, 3, 2" in table.play("undo")
