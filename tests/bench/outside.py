"""Byway as another program sees it: a map imported into a scratch home, and `byway session`."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import orjson

BYWAY = Path(sys.executable).with_name("byway")


@contextmanager
def session_on(source):
    """Gives `ask(request) -> answer`, for a new driver on this OSM file."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"BYWAY_HOME": home}
        subprocess.run(
            [BYWAY, "map", "import", source], env=environment, check=True, capture_output=True
        )
        with subprocess.Popen(
            [BYWAY, "session"], env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process:

            def ask(request):
                process.stdin.write(orjson.dumps(request) + b"\n")
                process.stdin.flush()
                return orjson.loads(process.stdout.readline())

            yield ask


def plan_request(start, end, **fields):
    """Points are (lon, lat). The fixed departure makes runs repeatable."""
    start, end = (f"{lat:.7f},{lon:.7f}" for lon, lat in (start, end))
    return {"do": "plan", "from": start, "to": end, "depart": "2027-01-04T12:00", **fields}
