import pytest

from tests.projections.exporting import csv_rows


@pytest.fixture
def party(table):
    table.play('add Oscar\nadd Rhea\nbonfire Shrine\nrest\ngive oscar 120 souls --why "a chest"')
    return table


def movements(ledger):
    return [(it["amount"], it["from"], it["to"], it["reason"]) for it in ledger["postings"]]


def test_each_posting_has_a_reason_and_running_balances(party):
    party.play("oscar pay rhea 20 souls")
    given, paid = party.json("ledger")["postings"]
    assert (given["reason"], given["from_balance"]) == ("given by the DM: a chest", -120)
    assert (paid["from_balance"], paid["to_balance"]) == (100, 20)


def test_what_was_earned_is_held_spent_lost_or_lying_in_stains(party):
    party.play("""
        oscar buy Rock --price 20
        kill oscar
        rest
        give oscar 7 souls
        kill oscar
        give rhea 3 souls
    """)
    ledger = party.json("ledger")
    totals = {"earned": 130, "held": 3, "in_stains": 7, "spent": 20, "lost": 100}
    assert ledger["totals"]["souls"] == totals
    assert sum(ledger["balances"]["souls"].values()) == 0


def test_one_characters_ledger_leaves_the_others_out(party):
    party.play("give rhea 5 souls")
    assert party.json("ledger rhea")["balances"]["souls"] == {"Rhea": 5}


def test_the_ledger_follows_undo_and_at(party):
    party.play("give oscar 1 souls\nundo")
    assert party.json("ledger")["balances"]["souls"]["Oscar"] == 120
    assert party.json("ledger --at 8")["balances"]["souls"]["Oscar"] == 121


def test_secret_souls_are_unseen_until_they_are_dropped(party):
    party.play("give oscar 30 souls --secret")
    assert party.json("ledger --players")["balances"]["souls"]["Oscar"] == 120
    party.play("kill oscar")
    assert movements(party.json("ledger --players")) == [
        (120, "world", "Oscar", "given by the DM"),
        (30, "world", "Oscar", "unexplained"),
        (150, "Oscar", "Oscar's bloodstain", "left in a bloodstain"),
    ]


@pytest.mark.parametrize(("audience", "balance"), [("", "125"), ("--dm", "155")])
def test_a_sessions_balances_carry_on_from_the_sessions_before(party, audience, balance):
    party.play("give oscar 30 souls --secret\nsession\ngive oscar 5 souls")
    (row,) = csv_rows(party, f"ledger --session 2 {audience}")
    assert (row["amount"], row["to_balance"]) == ("5", balance)
