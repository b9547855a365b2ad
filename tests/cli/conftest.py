import pytest
from click.testing import CliRunner

from darksign.cli.main import darksign

SKIRMISH = """
add Oscar str=14 con=15 gear=Longsword square=b2
add Rhea dex=14 con=12 gear=Dagger square=b3
spawn Hollow Soldier square=c2,c3
fight oscar=18 rhea=12 "Hollow Soldier"=7
"""


@pytest.fixture
def skirmish(new_table):
    """Oscar, Rhea and two Hollow Soldiers, at entry 5. It is Oscar's turn."""
    table = new_table(gear=False)
    table.play(SKIRMISH)
    return table


@pytest.fixture
def shell():
    """Runs `darksign WORDS` in this process."""

    def run(*words, **options):
        return CliRunner().invoke(
            darksign, list(map(str, words)), catch_exceptions=False, **options
        )

    return run
