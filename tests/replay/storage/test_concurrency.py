"""Several processes at one campaign."""

import json
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.replay.storage.processes import start
from tests.replay.storage.tampering import afresh, run
from tests.table import DARKSIGN

WRITERS = ("Oscar", "Rhea", "Tarkus", "Ciaran")
COMMANDS_EACH = 30

WRITER = """
import sys
from darksign.cli.main import darksign
print("ready")
input()
for number in range(int(sys.argv[2])):
    words = ["give", "oscar", "1", "souls", "--why", f"gift:{sys.argv[1]}:{number}"]
    darksign.main(words, standalone_mode=False)
"""


def four_writers(stack):
    writers = [stack.enter_context(start(WRITER, name, COMMANDS_EACH)) for name in WRITERS]
    for writer in writers:
        assert writer.stdout.readline() == "ready\n"
    for writer in writers:
        print("go", file=writer.stdin, flush=True)
    return writers


@pytest.mark.parametrize("reading", ["backup -", "export md"])
def test_four_writers_each_apply_every_command_once_beside_a_long_reader(evening, table, reading):
    run(table, [f"note {number} {'and so on ' * 30}" for number in range(1200)])
    with ExitStack() as stack:
        # Nobody drains its pipe, so the reader stays in the middle of its work.
        reader = stack.enter_context(
            subprocess.Popen([*DARKSIGN, *reading.split()], stdout=subprocess.PIPE)
        )
        output = reader.stdout.readline()
        writers = four_writers(stack)
        answers = "".join(writer.communicate(timeout=120)[0] for writer in writers)
        assert [writer.returncode for writer in writers] == [0] * 4
        assert reader.poll() is None
        output += reader.stdout.read()
    assert reader.returncode == 0
    assert b"1199 and so on" in output
    assert b"gift:" not in output

    numbers = sorted(map(int, re.findall(r"^#(\d+)", answers, re.MULTILINE)))
    assert numbers == list(range(1213, 1213 + 4 * COMMANDS_EACH))
    gifts = [entry.why for entry in table.history.entries(numbers[0], numbers[-1])]
    for name in WRITERS:
        own = [gift for gift in gifts if name in gift]
        assert own == [f"gift:{name}:{number}" for number in range(COMMANDS_EACH)]
    assert "1,332 entries" in table.play("expect oscar souls=187\nverify")


def test_verify_and_backup_are_right_while_others_write(evening):
    sizes = set()
    Path("aside").mkdir()
    with ExitStack() as stack:
        writers = four_writers(stack)
        while any(writer.poll() is None for writer in writers):
            sizes.add(re.search(r"is sound: (\d+)", afresh(evening, "verify"))[1])
            afresh(evening, "backup during.jsonl\nrestore during.jsonl aside/during")
            Path("aside/during.darksign").unlink()
    assert [writer.returncode for writer in writers] == [0] * 4
    assert len(sizes) > 1


def test_a_copy_taken_between_commands_at_an_open_prompt_is_whole(evening):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*DARKSIGN, "-c", evening, "play"], **pipes) as prompt:
        for number in range(13, 23):
            print("give oscar 1 souls", file=prompt.stdin, flush=True)
            assert any(f"#{number} " in line for line in prompt.stdout)
            copy = shutil.copy(evening, f"copy-{number}.bin")
            assert json.loads(afresh(copy, "status --json"))["entry"] == number
            assert "is sound" in afresh(copy, "verify")
        assert prompt.poll() is None
        prompt.communicate(timeout=120)
    assert prompt.returncode == 0
