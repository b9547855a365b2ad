import pytest


@pytest.fixture
def played(table):
    table.play("""
        add Oscar hp=20 gear=Sword
        add Rhea hp=20
        spawn Rat hp=9 ac=11
        oscar attack rat d20=14 d6=5
    """)
    return table


def told(table, options=""):
    return {line["entry"]: line["text"] for line in table.json(f"log {options}")}


def test_an_attack_is_one_sentence_that_shows_the_arithmetic(played):
    assert told(played)[6] == ["Oscar attacks Rat 1: 14 against AC 11, hit, 5 slashing, 9 -> 4 HP"]


def test_players_read_neither_a_foes_ac_nor_its_hp(played):
    sentence = "Oscar attacks Rat 1: 14, hit, 5 slashing, now bloodied"
    assert told(played, "--players")[6] == [sentence]


def test_the_shares_of_a_foes_souls_are_one_sentence(played):
    played.play("set rat souls=7\nkill rat")
    assert told(played)[8] == ["Rat 1 dies", "Oscar gains 4 souls, Rhea 3 (death of Rat 1)"]


def test_souls_set_in_a_purse_and_in_a_stain_are_told_apart(table):
    table.play("add Oscar souls=5 stain_souls=7")
    assert [it.split(" (")[0] for it in told(table)[3][1:]] == [
        "Oscar gains 5 souls",
        "Oscar gains 7 souls",
    ]


def test_each_face_says_who_rolled_it(played):
    played.play("roll 2d6 d6=4")
    (roll,) = played.json("log")[-1]["rolls"]
    assert [face["by"] for face in roll["faces"]] == ["table", "engine"]
    assert roll["result"] == 4 + roll["faces"][1]["face"]


def test_a_rewind_is_one_line_in_place_of_what_it_took_back(played):
    played.play("note one\nnote two\nrewind 6 --why misheard\nnote three")
    *_, attack, rewind, note = played.json("log")
    assert (attack["entry"], note["text"]) == (6, ["Note: three"])
    assert (rewind["text"], rewind["why"]) == (["Rewound from 8 to 6"], "misheard")


def test_a_rewind_shows_before_anything_is_played_after_it(played):
    played.play("rewind 5")
    assert list(told(played))[-2:] == [5, 7]


def test_an_undo_leaves_no_line(played):
    played.play("note oops\nundo")
    assert max(told(played)) == 6


def test_players_see_no_rewind(played):
    played.play("note one\nrewind 6")
    assert list(told(played, "--players --all")) == [3, 4, 5, 6]


def test_all_shows_undone_entries_and_marks_them(played):
    played.play("note oops\nundo\nnote right")
    lines = played.json("log --all")[-3:]
    assert [(it["text"], it.get("undone", False)) for it in lines] == [
        (["Note: oops"], True),
        (["Undone from 7 to 6"], False),
        (["Note: right"], False),
    ]


def test_at_ends_the_log_there_even_on_an_abandoned_line(played):
    played.play("note oops\nundo\nnote right")
    assert list(told(played, "--at 7"))[-2:] == [6, 7]


def test_session_keeps_to_one_session(played):
    played.play("session Two\nnote second\nsession Three\nnote third")
    assert told(played, "--session 2") == {7: ["Session 2 begins: Two"], 8: ["Note: second"]}


def test_who_keeps_what_a_creature_did_or_suffered(played):
    played.play("give rhea 5 souls\nrewind 7")
    assert list(told(played, "--who rat")) == [5, 6]
    assert list(told(played, "--who rhea")) == [4, 7]


def test_the_log_is_cut_to_its_last_entries(played):
    assert list(told(played, "-n 2")) == [5, 6]


def test_players_get_an_events_name_and_words_but_no_fields(played):
    events = played.json("log --players --events")[-1]["events"]
    assert [set(event) for event in events] == [{"type", "text"}] * 2
