"""Packs and maps, as people write them and get them wrong."""

from pathlib import Path

import pytest

from darksign.domain import limits
from darksign.domain.errors import PastLimit
from darksign.domain.grid.maps import read_map
from darksign.domain.packs.catalog import Catalog
from darksign.domain.packs.reading import read_pack
from tests.table import darksign

PACK = """\
[[weapon]]
name = "Zo\u00eb's Rapier"
damage = "1d8-1 piercing"
weight = 1.5
price = 1200
traits = ["finesse"]

[[monster]]
name = "Bog Knight"
hp = 20
boss = true
gear = ["Zo\u00eb's Rapier"]
"""
MAP = "#####\n#B.v#\n#...#\n"


def read(text):
    return read_pack("loot.toml", text, Catalog())


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" = ", "\t=\u00a0"),
        ('"Bog Knight"', "\u201cBog Knight\u201d"),
        ("\u00eb", "e\u0308"),
        ("1200", "1,200"),
        ("1200", '"1,200"'),
        ("1.5", '"1.5"'),
        ("true", "True"),
        ("true", '"yes"'),
        ("[[weapon]]\nname", "[[Weapon]]\nNAME"),
        ("1d8-1 piercing", "1D8 \u2013 1 Piercing"),
        ('["finesse"]', '"Finesse"'),
        ("[\"Zo\u00eb's Rapier", '["zo\u00eb\u2019s rapier'),
    ],
)
def test_a_pack_as_people_type_it_gives_the_clean_result(clean, typed):
    assert clean in PACK
    assert read(PACK.replace(clean, typed)) == read(PACK)


def test_text_inside_quotes_is_left_as_typed():
    text = "It costs = 1,200 \u2013 \u201cTRUE\u201d"

    assert read(f'[[item]]\nname = "Note"\ntext = "{text}"').item[0].text == text


@pytest.mark.parametrize(
    ("clean", "typed", "place", "fix"),
    [
        ("damage", "damge", "Rapier", "Did you mean damage?"),
        ("[[monster]]", "[[monstre]]", '"monstre"', "Did you mean monster?"),
        ("[[monster]]", "[monster]", "single brackets", "[[monster]]"),
        ("1d8-1", "1d8-", "Rapier", "Write it like"),
        ("hp = 20", "", 'monster "Bog Knight": It needs `hp`', "Correct that entry"),
        ("hp = 20", 'hp = "lots"', '"Bog Knight", hp: Expected a whole number', "Correct"),
        ("1200", "-5", "price", "Correct that entry"),
        ("finesse", "finese", "Rapier", "Did you mean finesse?"),
        ('"Bog Knight"', "Bog Knight", "line 9, column 8).\n  name = Bog Knight", '"quotes"'),
        ("[\"Zo\u00eb's Rapier", '["Longswrd', 'monster "Bog Knight"', "Did you mean Longsword?"),
        ("[[monster]]", '[[item]]\nname = "zo\u00ebs rapier"\n[[monster]]', "twice", "Rename"),
        (PACK, "# Nothing yet", "defines nothing", "what a pack holds"),
    ],
    ids=range(12),
)
def test_a_bad_pack_names_the_file_the_place_and_the_fix(table, clean, typed, place, fix):
    Path("loot.toml").write_text(PACK.replace(clean, typed), encoding="utf-8")

    error = table.error("load loot.toml")

    assert error.reason.startswith("loot.toml: ")
    assert place in error.reason
    assert fix in error.hint
    assert "Zo\u00eb's Rapier" not in table.game.catalog.things


def test_a_name_loaded_again_is_replaced_from_then_on(table):
    for hp in ("20", "30"):
        Path("loot.toml").write_text(PACK.replace("= 20", f"= {hp}"), encoding="utf-8-sig")
        table.play("load loot.toml\nspawn Bog Knight")

    assert table.fields("bk1", "hp") + table.fields("bk2", "hp") == (20, 30)


def test_a_file_past_the_limit_is_refused(table):
    with Path("huge.toml").open("wb") as file:
        file.truncate(limits.FILE.most + 1)

    assert "20 MB" in table.error("load huge.toml", PastLimit).reason


@pytest.mark.parametrize(
    "typed",
    [
        MAP.replace("\n", " \r\n"),
        "; The bridge\n\n" + MAP.replace("B", "b").replace("v", "V"),
        MAP.replace("...", "\u2026"),
        "\t".join(MAP),
    ],
)
def test_a_map_as_people_draw_it_gives_the_clean_result(typed):
    assert read_map(typed, {"v": "Drop"}) == read_map(MAP, {"v": "Drop"})


@pytest.mark.parametrize(
    ("drawn", "reason", "fix"),
    [
        (MAP + "#..#", "line 4: This row has 4 squares", "as long as each other"),
        (MAP + "#.?.#", 'line 4: "?" is not a map symbol', "v Drop"),
        ("." * 201, "line 1: That is past the limit of 200", "smaller"),
        (".\n" * 201, "line 201: That is past the limit of 200", "smaller"),
        ("", "The map is empty", "Draw walls"),
    ],
    ids=range(5),
)
def test_a_bad_map_names_the_file_the_line_and_the_fix(table, drawn, reason, fix):
    Path("bridge.txt").write_text(drawn)

    error = table.error("map bridge.txt")

    assert error.reason.startswith(f"bridge.txt: {reason}")
    assert fix in error.hint
    assert table.game.here.map is None


@pytest.mark.parametrize("hash_seed", ["1", "2", "3"])
def test_of_several_mistakes_in_a_definition_every_run_names_the_same_one(table, hash_seed):
    mistakes = 'damage = "zz"\nsave = "qq 1"\nduration = "never"\nammo = "nope"\n'
    Path("bad.toml").write_text(f'[[weapon]]\nname = "Flail"\n{mistakes}')

    run = darksign("-c", table.path, "load", "bad.toml", env={"PYTHONHASHSEED": hash_seed})

    assert '"zz" is not damage' in run.stderr
