"""Byway on a real pseudo-terminal, and the screen that its bytes make."""

import fcntl
import io
import multiprocessing
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

from tui.cli.main import main

BYWAY = [sys.executable, "-c", "from tui.cli.main import main; main()"]
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ENTER, ESC, F1, F5, F6 = "\r", "\x1b", "\x1bOP", "\x1b[15~", "\x1b[17~"

_PATIENCE_S = 60  # only a failing test waits this long
_UNSET = ("LC_ALL", "LC_CTYPE", "NO_COLOR", "COLORTERM", "COLUMNS", "LINES")


class Fork(multiprocessing.get_context("fork").Process):
    """Byway in a copy of this process, with its patches, and with nothing left to import."""

    def __init__(self, arguments, terminal, environment):
        super().__init__()
        self._setting = arguments, terminal, environment
        self.start()

    def run(self):
        arguments, terminal, environment = self._setting
        os.setsid()
        os.close(terminal.fd)
        fcntl.ioctl(terminal.device, termios.TIOCSCTTY, 0)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            os.dup2(terminal.device, number)
            stream = io.TextIOWrapper(io.FileIO(number, "w" if number else "r", False), "utf-8")
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        os.environ.clear()
        os.environ.update(environment)
        sys.argv = ["byway", *map(str, arguments)]
        main()

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        return self.exitcode


class Terminal:
    """Byway runs in a fork, or else in a fresh process of the `command`."""

    def __init__(self, *arguments, size=(80, 24), command=None, **variables):
        self.fd, self.device = pty.openpty()
        self.modes_before = termios.tcgetattr(self.device)
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.resize(*size)
        environment = {name: value for name, value in os.environ.items() if name not in _UNSET}
        environment |= {"TERM": "xterm-256color", "LANG": "en_GB.UTF-8"} | variables
        if command is None:
            self.process = Fork(arguments, self, environment)
            return
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.device)
        self.hang_up()

    @property
    def text(self):
        if self.screen.dirty:  # pyte is slow to read out
            self.screen.dirty.clear()
            self._text = "\n".join(self.screen.display)
        return self._text

    def send(self, keys):
        os.write(self.fd, keys.encode() if isinstance(keys, str) else keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def hang_up(self):
        """As when a link drops."""
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def read(self, seconds):
        """How many bytes came, if any did within that time."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return 0
        data = os.read(self.fd, 65536)
        self.received += data
        # pyte would print the end of the Kitty keyboard protocol's sequences.
        self._stream.feed(data.replace(b"\x1b[<u", b""))
        return len(data)

    def wait_for(self, wanted):
        deadline = time.monotonic() + _PATIENCE_S
        while wanted not in self.text:
            is_going = self.read(0.05) or self.process.poll() is None
            assert is_going and time.monotonic() < deadline, f"No {wanted!r} in\n{self.text}"

    def drain(self, quiet_s=0.2):
        while self.read(quiet_s):
            pass

    def cost(self, keys, wanted, quiet_s=0.2):
        """The bytes that these keys bring about."""
        self.drain()
        before = len(self.received)
        self.send(keys)
        self.wait_for(wanted)
        self.drain(quiet_s)
        return len(self.received) - before

    def status(self):
        deadline = time.monotonic() + _PATIENCE_S
        while self.fd is not None and (self.read(0.05) or self.process.poll() is None):
            assert time.monotonic() < deadline, f"Still running:\n{self.text}"
        return self.process.wait(_PATIENCE_S)

    @property
    def is_restored(self):
        left, entered = (self.received.rfind(b"\x1b[?1049" + end) for end in (b"l", b"h"))
        shown, hidden = (self.received.rfind(b"\x1b[?25" + end) for end in (b"h", b"l"))
        same_modes = termios.tcgetattr(self.device) == self.modes_before
        return same_modes and left > entered and shown > hidden
