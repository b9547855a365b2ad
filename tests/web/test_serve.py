"""`serve` as a DM starts and stops it."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.table import DARKSIGN
from tests.web.serving import Client, last_told


@contextmanager
def running(*words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*DARKSIGN, *words], encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there.")
def test_ctrl_c_stops_it_cleanly_and_no_secret_is_logged(ambush):
    with running("-v", "serve", "--port", "0", "--json") as process:
        links = json.loads(process.stdout.readline())
        with Client(links["players"]["Oscar"]).screen() as phone:
            phone.next()
            process.send_signal(signal.SIGINT)

            assert phone.next() is None
        printed, logged = process.communicate(timeout=30)

    assert (process.returncode, printed) == (0, "")
    assert (list(links), list(links["players"])) == (["dm", "table", "players"], ["Oscar", "Rhea"])
    assert "Traceback" not in logged
    assert links["players"]["Oscar"].rpartition("/")[2] not in logged


def test_at_the_prompt_it_serves_while_play_goes_on(live):
    old = live["Rhea"]
    with running("play") as prompt:
        print("serve --port 0 --json --revoke rhea", file=prompt.stdin, flush=True)
        with Client(json.loads(prompt.stdout.readline())["table"]).screen() as tv:
            tv.next()
            print("note Onward", file=prompt.stdin, flush=True)

            assert last_told(tv.next()) == ["Note: Onward"]
            live.table.play("note From a page")
            tv.next()
            told, _ = prompt.communicate("status\nquit\n", timeout=30)
            assert tv.next() is None

    assert "Note: From a page" in told
    assert "Another program" not in told
    assert (prompt.returncode, old.get().status) == (0, 404)


def test_no_other_command_imports_the_server(ambush):
    code = "import sys; import darksign.cli.main, darksign.cli.prompt.repl"
    code += "; print({'starlette', 'uvicorn', 'segno', 'ifaddr'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
