import pytest

from darksign.domain import names, vocabulary
from darksign.domain.errors import AmbiguousName, NotUnderstood, UnknownName

KNOWN = [
    *("Oscar", "Oswald", "Os", "Zo\u00eb", "O'Brien", "Ashen Warden 1", "\u7070\u306e\u4eba"),
    *("Hollow Soldier 1", "Hollow Soldier 10", "Hollow Soldier 2", "Broken Sword", "Longsword"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("OSCAR", "Oscar"),
        ("os", "Os"),
        ("osw", "Oswald"),
        ("zoe\u0308", "Zo\u00eb"),
        ("o\u2019brien", "O'Brien"),
        ("obr", "O'Brien"),
        ("hollow-soldier-2", "Hollow Soldier 2"),
        ("hs1", "Hollow Soldier 1"),
        ("h1", "Hollow Soldier 1"),
        ("hol 10", "Hollow Soldier 10"),
        ("aw", "Ashen Warden 1"),
        ("warden", "Ashen Warden 1"),
        ("soldier 1", "Hollow Soldier 1"),
        ("\u7070", "\u7070\u306e\u4eba"),
    ],
)
def test_a_name_is_found_by_any_short_form(typed, meant):
    assert names.match(typed, KNOWN, "creature") == meant


@pytest.mark.parametrize("typed", ["hs", "hollow", "soldier", "sword"])
def test_a_form_that_fits_several_is_ambiguous(typed):
    with pytest.raises(AmbiguousName):
        names.match(typed, KNOWN, "creature")


@pytest.mark.parametrize("typed", ["", "...", "1", "hs3", "ward", "car"])
def test_a_form_that_fits_none_is_unknown(typed):
    with pytest.raises(UnknownName):
        names.match(typed, KNOWN, "creature")


@pytest.mark.parametrize("typed", ["h1", "hollow 1"])
def test_number_1_is_never_number_10(typed):
    assert names.candidates(typed, ["Hollow 10"]) == []


def test_the_partys_area_is_searched_first(table):
    table.play("spawn Rat King hp=5\narea Sewer\nspawn Rat hp=1")

    assert "Rat 1 dies" in table.play("kill ra")


def test_a_new_name_is_tidied():
    assert names.new_name("  Zoe\u0308 \t of  Astora ") == "Zo\u00eb of Astora"


@pytest.mark.parametrize("typed", ["", "!!", "a\x1b[2J", "x" * 101])
def test_a_new_name_is_short_plain_text(typed):
    with pytest.raises(NotUnderstood):
        names.new_name(typed)


@pytest.mark.parametrize(("typed", "number"), [("1,200", 1200), ("+3", 3), ("\u22122", -2)])
def test_a_number_is_read_as_people_write_it(typed, number):
    assert vocabulary.read_number(typed) == number


@pytest.mark.parametrize("typed", ["1.200", "1,20", "1e3", "1_000", ""])
def test_a_doubtful_number_is_not_guessed_at(typed):
    with pytest.raises(NotUnderstood):
        vocabulary.read_number(typed)


@pytest.mark.parametrize(("typed", "seconds"), [("3", 18), ("10M", 600), ("1h 30 min", 5400)])
def test_a_time_is_read_in_any_unit(typed, seconds):
    assert vocabulary.read_time(typed) == seconds
