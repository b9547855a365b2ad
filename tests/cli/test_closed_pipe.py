import subprocess
from pathlib import Path

from tests.table import DARKSIGN


def test_a_script_writes_its_backup_even_if_nobody_reads_its_answers(table):
    Path("long.txt").write_text("note so it goes\n" * 500 + "backup all.jsonl\n")
    words = [*DARKSIGN, "-c", str(table.path), "run", "long.txt"]

    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        process.stdout.close()

    assert process.returncode == 0
    assert len(Path("all.jsonl").read_text().splitlines()) == 504
