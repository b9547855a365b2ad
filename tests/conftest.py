import shutil
from functools import cache
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from darksign.cli.verbs.campaigns import create
from tests.table import CASES, Table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DARKSIGN_CAMPAIGN", raising=False)


@pytest.fixture(scope="session")
def blank_campaign(tmp_path_factory):
    """The path of an untouched campaign with seed 1, to be copied."""

    @cache
    def blank(rules):
        path = tmp_path_factory.mktemp("blank") / f"{rules}.darksign"
        create(path, rules, seed=1)
        return path

    return blank


@pytest.fixture
def new_table(blank_campaign, tmp_path):
    """Makes a new campaign. With `gear`, the cases' made-up gear is loaded as entry 2."""
    opened, numbers = [], count(1)

    def make(rules="ptre", gear=True):
        path = tmp_path / f"campaign-{next(numbers)}.darksign"
        shutil.copy(blank_campaign(rules), path)
        opened.append(Table(path))
        if gear:
            opened[-1].play(f'load "{CASES / "gear.toml"}"')
        return opened[-1]

    yield make
    for table in opened:
        table.close()


@pytest.fixture
def table(new_table):
    return new_table()
