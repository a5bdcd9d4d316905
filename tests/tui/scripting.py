"""Byway's commands, run as a script would run them but in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from tui.cli.main import run

# On the sample map.
START, END, STOP = "Stargarder Straße 8, Bargensdorf", "Klinikum", "53.5700,13.2700"
PLAN = {"do": "plan", "from": START, "to": END}


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def failure(self):
        return self.status, self.json["error"]["code"]


def byway(*arguments, stdin=b""):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin), "utf-8")),
        patch.dict("os.environ", LC_ALL="C.UTF-8", TERM="xterm", COLUMNS="80"),
    ):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def session(*requests):
    """An answer for each request: a dict to send as JSON, or a line's very bytes."""
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
    result = byway("session", stdin=b"\n".join(lines) + b"\n")
    answers = [json.loads(line) for line in result.out.split("\n")[:-1]]
    assert (result.status, len(answers)) == (0, len(requests)), result
    return answers


def code(answer):
    return answer.get("error", {}).get("code")
