"""Lines that are easy to mistype or to misread."""

from pathlib import Path

import pytest


@pytest.fixture
def duel(table):
    table.play("add Oscar str=14 gear=Sword\nspawn Hollow hp=50")
    return table


def test_a_face_given_beside_a_total_is_the_natural_die(duel):
    answer = duel.play("oscar attack h1 hit=23 d20=20 d6=3,3")

    assert "20 + 3 = 23 against AC 10, critical hit, 8 slashing" in answer


def test_a_total_that_fits_no_d20_is_shown_as_it_was_called(duel):
    assert "Hollow 1: 30 against AC 10, hit" in duel.play("oscar attack h1 hit=30")


def test_an_ambiguous_name_is_not_mistaken_for_a_missing_amount(duel):
    duel.play("spawn Hollow Soldier")

    assert "could be Hollow 1 or Hollow Soldier 1" in duel.error("damage h1 1").reason


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("bonfire Shrine area=Start", "write --area VALUE"),
        ("wait 90", "90 of what?"),
        ("add Rhea # the cleric", "has a comment in it"),
        ('note ""', "empty"),
        ("rewind start:5", "no point"),
    ],
)
def test_a_line_that_would_be_misread_is_not_written(table, line, complaint):
    assert complaint in table.error(line).reason


def test_an_export_never_replaces_a_backup(table):
    table.play("backup lordran.jsonl")
    backup = Path("lordran.jsonl").read_bytes()

    assert "is a backup" in table.error("export jsonl -o lordran.jsonl").reason
    assert Path("lordran.jsonl").read_bytes() == backup


def test_the_log_as_json_is_not_cut_short(table):
    table.play("note so it goes\n" * 40)

    assert len(table.json("log")) == 42
    assert len(table.json("log -n 5")) == 5


def test_a_long_stretch_of_secrets_does_not_empty_the_players_log(table):
    table.play("note the gate opens\n" + "note prep --secret\n" * 35)

    assert "the gate opens" in table.play("log --players")


def test_spending_secret_souls_shows_only_as_many_as_were_spent(duel):
    duel.play("add Rhea\ngive oscar 60 souls --secret\noscar pay rhea 10 souls")

    assert [it["amount"] for it in duel.json("ledger --players")["postings"]] == [10, 10]


def test_a_load_is_a_number_in_json(duel):
    assert duel.fields("oscar", "load") == (3,)


def test_a_fortune_past_the_limit_for_one_amount_can_still_be_dropped(duel):
    duel.play("give oscar 1,000,000,000,000 souls\ngive oscar 9 souls\nkill oscar")

    assert duel.fields("oscar", "stain_souls") == (10**12 + 9,)
