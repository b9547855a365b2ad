"""Whole scripts with given dice and exact results. Model-written; the folder names the rules."""

import pytest

from tests.table import CASES


@pytest.mark.parametrize(
    "case", sorted(CASES.glob("*/*.txt")), ids=lambda case: f"{case.parent.name}/{case.stem}"
)
def test_every_expectation_in_the_case_holds(case, new_table):
    table = new_table(case.parent.name.replace("history", "ptre"), gear=False)
    expectations = [line for line in case.read_text().splitlines() if line.startswith("expect")]

    answer = table.play(f'run "{case}"')

    assert answer.count("as expected") == len(expectations) > 0
    assert "is sound" in table.play("verify")
