"""Byway's commands in real processes, forked from this one so that none pays for start-up."""

import json
import os
import resource
import signal
import sys
import tempfile
import traceback
from pathlib import Path

from tui.cli.main import run

PATIENCE_S = 300


class Child:
    """`first` runs in the child before the command."""

    def __init__(self, *arguments, first=None):
        (stdin, to_child), (from_child, stdout) = os.pipe(), os.pipe()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.pid = os.fork()
        if self.pid == 0:
            _be_child([stdin, stdout, self._errors.fileno()], [*map(str, arguments)], first)
        os.close(stdin), os.close(stdout)
        self._input, self._output = os.fdopen(to_child, "wb", 0), os.fdopen(from_child, "rb")

    def send(self, request):
        self._input.write(request if isinstance(request, bytes) else json.dumps(request).encode())
        self._input.write(b"\n")

    def receive(self):
        return json.loads(self._output.readline())

    def ask(self, request):
        self.send(request)
        return self.receive()

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        return self.finish()

    def finish(self):
        """The last whole document that it wrote, if any."""
        self._input.close()
        with self._output, self._errors:
            lines = self._output.read().split(b"\n")[:-1]
            _, status, self.usage = os.wait4(self.pid, 0)
            self._errors.seek(0)
            self.stderr = self._errors.read().decode(errors="replace")
        self.status = os.waitstatus_to_exitcode(status)
        assert self.status in (0, 1, 2, -signal.SIGKILL), (self.status, self.stderr)
        return json.loads(lines[-1]) if lines else None


def outcome(*arguments, first=None):
    return Child(*arguments, "--json", first=first).finish()


def result(*arguments, first=None):
    document = outcome(*arguments, first=first)
    assert "error" not in document, (arguments, document)
    return document


def limit(kind, most):
    resource.setrlimit(kind, (most, most))


def _be_child(streams, arguments, first):
    status = 70
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        # Another child's pipe, held open here, would keep that child from ever ending.
        _close_pipes()
        sys.stdin, sys.stdout, sys.stderr = (
            os.fdopen(number, mode, encoding="utf-8", closefd=False)
            for number, mode in enumerate("rww")
        )
        signal.alarm(PATIENCE_S)
        if first:
            first()
        status = run(arguments)
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stderr.flush()
        finally:
            os._exit(status)


def _close_pipes():
    for number in range(3, 256):
        if Path(f"/dev/fd/{number}").is_fifo():
            os.close(number)
