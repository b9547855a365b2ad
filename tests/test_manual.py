"""The README and every page under docs/ tell the truth. tests/manual.py gives the convention."""

from pathlib import Path

import pytest

from tests.manual import check_page

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
NEW = "$ darksign new lordran --seed 1\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_example_gives_the_output_shown(page):
    text = page.read_text(encoding="utf-8")

    assert check_page(text) >= text.count("```console")


def test_files_omissions_and_expected_errors_are_understood():
    page = (
        "<!-- file: prep.txt -->\n```text\nadd Oscar\n```\n"
        f"```console\n{NEW}$ darksign run prep.txt\n"
        "> expect oscar hp=10\nOscar: as expected.\n"
        '> kill rhea\nerror: There is no creature called "rhea".\n...\n```\n'
    )

    assert check_page(page) == 4


@pytest.mark.parametrize(
    "untrue",
    [
        "> expect session=1\nSomething else.",
        "> expect session=1\n...\nSomething else.",
        "> expect session=2",
        "> expect session=1\nerror: no.\n...",
        "$ ls",
    ],
)
def test_an_untrue_example_fails_with_its_line(untrue):
    with pytest.raises(AssertionError, match="line 3: "):
        check_page(f"```console\n{NEW}{untrue}\n```\n")
