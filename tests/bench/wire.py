"""What the app sends to an 80x24 terminal for each kind of key.

    uv run python -m tests.bench.wire [-- COMMAND...]

The command defaults to `byway` on the sample. Give it a trip, or run it through `ssh -t`.
"""

import argparse
import os
import tempfile
import time

from tests.tui.app.playing import TRIP
from tests.tui.app.terminal import BYWAY, DOWN, LEFT, RIGHT, UP, Terminal

# The keys that lead there, and those that are measured.
KEYS = {
    "another route": ("", [DOWN, DOWN, UP, UP]),
    "a tweak": ("", list("tsfilr")),
    "a pan": ("", [f"\x1b[1;2{letter}" for letter in "ACBD"]),
    "a zoom": ("", list("++--")),
    "a step of the directions": ("d", [DOWN, DOWN, DOWN]),
    "a step of the trade-off": ("dc", [RIGHT, RIGHT, LEFT]),
    "a full-screen pan or zoom": ("cz", [UP, RIGHT, DOWN, LEFT, "-", "-", UP, RIGHT]),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="*", default=[*BYWAY, *TRIP])
    command = parser.parse_args().command
    with tempfile.TemporaryDirectory() as scratch:
        started = time.monotonic()
        home = os.environ.get("BYWAY_HOME", scratch)
        with Terminal(command=command, BYWAY_HOME=home) as terminal:
            terminal.wait_for("From")
            first_frame = time.monotonic() - started
            terminal.wait_for("Inters.")
            share = first_frame / (time.monotonic() - started)
            print(f"first frame at {share:.0%} of the wait for routes")
            terminal.drain(1)
            print(f"idle for 5 s: {terminal.read(5)} bytes")
            for name, (lead, keys) in KEYS.items():
                terminal.cost(lead, "Byway", quiet_s=1.5)
                costs = [terminal.cost(key, "Byway", quiet_s=1.5) for key in keys]
                print(f"{name}: at most {max(costs):,} bytes")
            terminal.send("q")
            terminal.status()


if __name__ == "__main__":
    main()
