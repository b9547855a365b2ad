"""What a phone offers, and what players may buy and take."""

from pathlib import Path

import pytest

from darksign.app.errors import Forbidden
from darksign.domain.errors import Refused
from darksign.domain.viewer import player_of


def reach_of(client):
    return {
        tuple(it["cell"]): (it["feet"], it["provokes"]) for it in client.get("/menu").json["reach"]
    }


def test_reachable_squares_have_their_cost_and_whether_they_provoke(live):
    reach = reach_of(live["Oscar"])

    assert (reach[1, 0], reach[0, 1], reach[1, 6]) == ((5, False), (5, True), (25, True))
    assert (1, 8) not in reach
    assert reach_of(live["Rhea"]) == {}


def test_a_hidden_foe_leaves_no_gap_in_the_reach(live):
    with_the_mimic = reach_of(live["Oscar"])
    live.table.play("set mimic square=k9")

    assert reach_of(live["Oscar"]) == with_the_mimic


def test_a_choice_says_what_it_leaves_or_which_rule_forbids_it(live):
    assert live["Oscar"].choices(column=0, row=1)["Move"] == {
        "label": "Move",
        "line": "move a2",
        "feet": 5,
        "leaves": "2 AP",
        "provokes": ["Hollow Soldier 1"],
    }
    assert "Oscar's turn" in live["Rhea"].choices()["Dodge"]["refusal"]
    assert live["Oscar"].version == 6


@pytest.mark.parametrize(
    ("rules", "own"), [("ptre", {"Parry"}), ("ds5e", set()), ("defenses", {"Block"})]
)
def test_each_system_has_its_own_buttons(serve, new_table, rules, own):
    table = new_table(rules, gear=False)
    table.play("add Oscar\nspawn Rat hp=3\nfight oscar=30")

    labels = serve(table)["Oscar"].choices().keys()
    assert labels & {"Parry", "Dodge roll", "Block"} == own
    assert {"Attack", "Dodge", "Estus", "End turn"} <= labels


def test_a_dodge_roll_is_offered_only_at_a_table_that_plays_it(serve, new_table):
    table = new_table("ds5e", gear=False)
    table.play("rule dodge-roll on\nadd Oscar dex=14\nspawn Rat hp=3\nfight oscar=30")

    assert serve(table)["Oscar"].choices()["Dodge roll"]["line"] == "dodge --roll"


def test_a_harmful_spell_with_no_foe_in_range_lists_no_allies(serve, new_table):
    table = new_table("ds5e", gear=False)
    table.play('add Wren class=wizard spells="Burning Hands" square=a1\nadd Oscar square=b1')
    table.play("spawn Rat hp=3 square=m1\nfight wren=30")
    wren, aim = serve(table)["Wren"], 'cast "Burning Hands"'

    assert wren.choices(aim=aim).keys() - {"No target"} == {"Rat 1"}
    assert wren.get("/menu", aim=aim).json["is_for_an_area"]


def test_a_reaction_is_offered_while_it_would_answer_something(serve, new_table):
    table = new_table("ds5e", gear=False)
    table.play("add Logan class=wizard hp=30 spells=Shield\nspawn Hollow Soldier\nfight hs1=30")
    logan = serve(table)["Logan"]
    assert "Shield" not in logan.choices()

    table.play("attack logan hit=12")
    assert logan.play(logan.choices()["Shield"]["line"]).status == 200
    assert "Shield" not in logan.choices()
    assert table.sheet("logan")["hp"] == 30


def test_a_spell_offers_its_targets_and_the_slots_that_could_pay(serve, new_table):
    table = new_table("ds5e", gear=False)
    table.play('add Logan class=wizard level=3 spells="Magic Missile"')
    table.play("spawn Rat hp=9 -n 2\nfight logan=30")
    logan = serve(table)["Logan"]

    ways = logan.choices(aim=logan.choices()["Magic Missile"]["line"])
    assert ways["Rat 2"]["line"] == 'cast "Magic Missile" "Rat 2"'
    several = ways["several targets, or a higher slot"]
    assert (several["targets"], several["levels"]) == (["Rat 1", "Rat 2"], [1, 2])


@pytest.fixture
def market(new_table):
    table = new_table(gear=False)
    Path("rare.toml").write_text(
        '[[item]]\nname = "Moon Ring"\nprice = 5\n[[item]]\nname = "Red Moss"\nprice = 7'
    )
    table.play("load rare.toml\nadd Oscar square=a1\ngive oscar 9000 souls\nbonfire Shrine\nrest")
    table.play("spawn Pedlar --as Pedlar hp=5 side=neutral square=b1\ngive pedlar Red Moss")
    return table


def test_a_player_buys_what_is_listed_and_learns_of_nothing_else(serve, market):
    oscar = serve(market)["Oscar"]
    at_the_bonfire, moss = oscar.choices(shop="bonfire"), oscar.choices(who="@Pedlar")["Red Moss"]

    assert "Moon Ring" not in at_the_bonfire
    assert [oscar.play(it).status for it in ("buy Moon Ring", "buy Dagger --price 0")] == [400, 403]
    for choice in (moss, at_the_bonfire["Dagger"], at_the_bonfire["con"]):
        souls = market.sheet("oscar")["souls"]
        assert oscar.play(choice["line"]).status == 200
        assert market.sheet("oscar")["souls"] == souls - choice["souls"]


def test_trying_a_thing_does_not_tell_whether_it_was_secretly_given(market):
    oscar = player_of(market.game.characters[0].id)
    without = market.error("use Red Moss", Refused, oscar).reason
    market.play("give oscar Red Moss --secret")

    assert market.error("use Red Moss", Refused, oscar).reason == without


def test_a_player_takes_what_they_see_but_cannot_search(market):
    oscar = player_of(market.game.characters[0].id)
    market.play("place Moon Ring a2 --chest\nplace 5 souls b2 --secret")

    market.error("loot b2", Forbidden, oscar)
    assert "Moon Ring" in market.play("loot a2", oscar)


def test_a_hidden_character_is_still_their_players_to_play(serve, market):
    market.play("set oscar hidden=yes")
    oscar = serve(market)["Oscar"]

    assert oscar.play(oscar.choices(column=0, row=1)["Move"]["line"]).status == 200
