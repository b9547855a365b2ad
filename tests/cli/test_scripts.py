"""`run` and `expect`."""

from pathlib import Path

import pytest

from darksign.domain.errors import NotUnderstood, Refused

CLEAN = 'add Zo\u00eb gear="Mace,Kite Shield"\ngive zo\u00eb 1200 souls --why "a chest"\n'


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n# Prep\n\n\t" + CLEAN.replace(" 1200 ", "\t1,200\t"),
        CLEAN.replace('="', "=\u201c").replace(' "', " \u201c").replace('"', "\u201d"),
        CLEAN.replace("\u00eb", "e\u0308", 1),
        CLEAN.upper().replace("ZO\u00cb", "Zo\u00eb", 1),
    ],
)
def test_a_script_as_people_save_it_gives_the_clean_result(table, text):
    Path("prep.txt").write_bytes(text.encode())

    table.play("run prep.txt")

    sheet = table.json("status")["creatures"]["Zo\u00eb"]
    assert (sheet["gear"], sheet["souls"]) == (["Mace", "Kite Shield"], 1200)


def test_a_script_in_another_encoding_is_told_so(table):
    Path("prep.txt").write_bytes(CLEAN.encode("utf-16"))

    assert table.error("run prep.txt").reason == "prep.txt is not UTF-8 text."


def test_a_failing_script_writes_and_shows_nothing_and_names_the_line(table, shell):
    Path("prep.txt").write_text("add Oscar\n\n# Too soon:\nend-fight\n")

    result = shell("run", "prep.txt")

    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("error: prep.txt, line 4: ")
    assert table.json("status")["creatures"] == {}


def test_paths_in_a_script_are_relative_to_it(table):
    Path("prep/maps").mkdir(parents=True)
    Path("prep/all.txt").write_text("run maps/burg.txt")
    Path("prep/maps/burg.txt").write_text("map drawing.txt")
    Path("prep/maps/drawing.txt").write_text("...\n...")

    assert "3 by 2" in table.play("run prep/all.txt")


def test_a_dash_is_standard_input(table, shell):
    assert shell("run", "-", input="add Oscar\nundo\nadd Rhea\n").exit_code == 0
    assert list(table.json("status")["creatures"]) == ["Rhea"]


@pytest.mark.parametrize(
    ("line", "reason"), [("run prep.txt", "runs itself"), ("play", "cannot be part of a script")]
)
def test_a_script_cannot_run_itself_or_the_prompt(table, line, reason):
    Path("prep.txt").write_text(line)

    assert reason in table.error("run prep.txt").reason


def test_an_expectation_that_holds_writes_nothing(skirmish):
    skirmish.play("expect oscar hp=15 gear=long prone=no\nexpect turn=osc round=1")
    skirmish.play("expect refused rhea attack hs2")

    assert skirmish.history.store.head() == 5


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("expect oscar hp=14 str=14 prone=yes", "hp is 15, not 14; prone is no, not yes."),
        ("expect oscar gear=none", "gear is Longsword"),
        ("expect oscar gear=Longsword,Dagger", "gear is Longsword"),
        ("expect turn=rhea", "turn is Oscar"),
        ("expect refused attack hs1", "The rules allow"),
    ],
)
def test_an_expectation_that_does_not_hold_fails(skirmish, line, reason):
    assert reason in skirmish.error(line, Refused).reason


@pytest.mark.parametrize(
    "line",
    ["refused atack hs1", "refused attack nobody", "refused", "oscar", "oscar hpp=1", "hp=1"],
)
def test_a_slip_in_an_expectation_is_not_taken_for_a_refusal(skirmish, line):
    assert skirmish.error(f"expect {line}", NotUnderstood).exit_status == 2
