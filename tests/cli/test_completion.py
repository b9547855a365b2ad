import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from darksign.cli.prompt.editing import GameCompleter, recent_commands
from tests.table import darksign


def completed(table, line):
    found = GameCompleter(table.service).get_completions(Document(line), CompleteEvent())
    return [line[: len(line) + it.start_position] + it.text for it in found]


@pytest.mark.parametrize(
    ("line", "whole"),
    [
        ("atta", "attack "),
        ("osc", "Oscar "),
        ("hollow soldier 1 dod", "hollow soldier 1 dodge "),
        ("a hs2", 'a "Hollow Soldier 2" '),
        ('a "hollow soldier 2', 'a "Hollow Soldier 2" '),
        ("spawn black k", "spawn black Knight "),
        ("damage oscar,r", "damage oscar,Rhea "),
        ("damage oscar 2d6 fir", "damage oscar 2d6 fire "),
        ("give oscar zwei", "give oscar Zweihander "),
        ("give hollow soldier 1 2 zwei", "give hollow soldier 1 2 Zweihander "),
        ("attack hs1 d20=3 --wi", "attack hs1 d20=3 --with "),
        ("rhea attack hs1 --with ", "rhea attack hs1 --with Dagger "),
        ("set oscar max_h", "set oscar max_hp="),
        ("set oscar form=h", "set oscar form=human "),
        ("add Logan gear=Mace,kite", 'add Logan gear="Mace,Kite Shield" '),
        ("rule dice p", "rule dice players "),
        ("rewind turn:r", "rewind turn:Rhea "),
        ("rewind amb", "rewind ambush "),
        ("status --at before:a", "status --at before:ambush "),
        ("amend --why x 5 oscar atta", "amend --why x 5 oscar attack "),
        ("amend 5 attack hs1 --bonu", "amend 5 attack hs1 --bonus "),
        ("expect refused attack r", "expect refused attack Rhea "),
        ("expect oscar hp=1 state=dea", "expect oscar hp=1 state=dead "),
        ("expect rou", "expect round="),
        ("why oscar carry", "why oscar carry_limit "),
        ("help rewi", "help rewind "),
        ("load pr", "load prep/"),
        ("load prep/", 'load "prep/the burg.toml" '),
    ],
)
def test_tab_finishes_the_word_from_the_live_game(skirmish, line, whole):
    skirmish.play("mark ambush")
    Path("prep").mkdir()
    Path("prep/the burg.toml").touch()

    assert completed(skirmish, line) == [whole]


def test_a_path_completes_with_this_systems_separator(skirmish):
    Path("prep/maps").mkdir(parents=True)

    assert completed(skirmish, f"load prep{os.sep}m") == [f"load prep{os.sep}maps{os.sep}"]


def test_only_a_creatures_verbs_follow_an_actor(skirmish):
    assert completed(skirmish, "oscar ki") == ["oscar kick ", "oscar kindle "]


def test_help_after_an_actor_is_completed_with_an_ally(new_table):
    table = new_table("ds5e")
    table.play("add Oscar\nadd Rhea")

    assert completed(table, "oscar help r") == ["oscar help Rhea "]


def test_history_is_the_live_lines_commands_without_those_that_read_a_file(table):
    table.play("add Oscar\nadd Mistake\nundo\ngive osc 5 souls --why secret")

    assert list(recent_commands(table.service).load_history_strings()) == [
        "give Oscar 5 souls",
        "add Oscar",
    ]


@pytest.mark.parametrize(
    ("shell", "line", "replaced", "reply"),
    [
        ("bash", "status big", "big", r"Big\ \$\(Hat\) "),
        ("bash", "set oscar gear=Mace,kite", "Mace,kite", r"Mace,Kite\ Shield "),
        ("bash", 'set oscar gear="kite s', "kite s", "Kite Shield"),
        ("bash", "-c camp", "camp", "campaign-1.darksign "),
        ("zsh", "-c campaign-1 rewind turn:r", "", "turn:Rhea"),
        ("zsh", "-c missing atta", "", "attack"),
        ("fish", "a hs1 --bonu", "", "--bonus\tAdd to the d20: 2, 1d4 or -1d4."),
    ],
)
def test_a_shell_is_answered_in_its_own_spelling(skirmish, shell, line, replaced, reply):
    skirmish.play("add Big $(Hat)")
    asking = {"COMP_WORDS": f"darksign {line}", "COMP_CWORD": replaced}

    result = darksign(env={"_DARKSIGN_COMPLETE": f"{shell}_complete", **asking})

    assert result.stdout == f"{reply}\n"


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("status zo", "'Zoë O''Hat'"),
        ("-c 'campaign-1' damage oscar,r", "Rhea"),
        ("set oscar 'gear=Mace,kite s", "'gear=Mace,Kite Shield'"),
        (f"-c .{os.sep}camp", f".{os.sep}campaign-1.darksign"),
    ],
)
def test_powershell_is_answered_in_ascii_with_its_own_quotes(skirmish, line, word):
    skirmish.play("add Zoë O'Hat")
    asking = {"_DARKSIGN_COMPLETE": "powershell_complete", "COMP_WORDS": f"darksign {line}"}

    reply = darksign(env=asking).stdout

    assert (reply.isascii(), json.loads(reply)["word"]) == (True, word)


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
def test_tab_completes_in_powershell(skirmish):
    line = "darksign damage oscar,hs2"
    script = f"""
        darksign completion powershell | Out-String | Invoke-Expression
        (TabExpansion2 '{line}' {len(line)}).CompletionMatches.CompletionText"""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "POWERSHELL_TELEMETRY_OPTOUT": "1"}

    shown = subprocess.check_output(["pwsh", "-NoProfile", "-Command", script], env=env, text=True)

    assert shown == "'Hollow Soldier 2'\n"


@pytest.mark.parametrize("name", ["bash", "zsh", "fish"])
def test_the_shell_accepts_its_script(shell, name):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    script = shell("completion", name).stdout

    assert f"_DARKSIGN_COMPLETE={name}_complete" in script
    assert subprocess.run([name, "-n"], input=script.encode()).returncode == 0
