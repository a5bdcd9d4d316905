"""Go past each stated limit under a cap on memory and CPU time, and see Byway refuse.

    python -m tests.bench.limits

Needs Linux. The inputs are synthetic.
"""

import gzip
import os
import resource
import sys
import tempfile
from pathlib import Path

from tests.forked import Child, limit
from tests.tui.scripting import END, PLAN, START, STOP, byway, session

MORE_MEMORY_BYTES, CPU_SECONDS = 1_000_000_000, 20
MEGABYTE = 1_000_000
LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))


def capped():
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limit(resource.RLIMIT_AS, in_use + MORE_MEMORY_BYTES)
    limit(resource.RLIMIT_CPU, CPU_SECONDS)


def bomb(opening, filling, megabytes=20_000):
    """Gzip members can be laid end to end."""
    member = gzip.compress((filling * (MEGABYTE // len(filling))).encode())
    return gzip.compress(opening.encode()) + member * megabytes


def requests():
    yield "a request of 50 MB", b" " * 50 * MEGABYTE
    yield "a request nested 400,000 deep", b"[" * 400_000
    yield "26 vias", PLAN | {"via": [STOP] * 26}
    yield "40,000 vias", PLAN | {"via": [STOP] * 40_000}
    yield "101 avoids", PLAN | {"avoid": [STOP] * 101}
    yield "9 routes", PLAN | {"routes": 9}
    yield "a place of 2,001 characters", PLAN | {"to": "a " * 1000 + "a"}


def files():
    """A title, a command, and its file's bytes; None is an endless file."""
    importing, learning = ("map", "import"), ("profile", "learn")
    for command in (importing, learning, ("profile", "import"), ("play",), ("study", "choices")):
        yield f"{' '.join(command)}: an endless file", command, None
    for root, command in (("osm", importing), ("graphml", importing), ("gpx", learning)):
        text = f'<!DOCTYPE {root} [<!ENTITY a0 "ha">{LAUGHS}]><{root} version="0.6">&a10;</{root}>'
        yield f"{root}: entities that expand", command, text.encode()
    yield "graphml: one value of 20 GB", importing, bomb("<graphml><data>", "a")
    yield "a profile nested 1,000,000 deep", ("profile", "import"), b'{"a":' + b"[" * MEGABYTE
    yield "graphml: 20 GB of nodes", importing, bomb("<graphml><graph>", "<desc/>\n")
    yield "osm: 20 GB of spaces", importing, bomb('<osm version="0.6">', " ")
    node = '<node id="1" lat="1" lon="1"/>'
    yield "osm: 20 GB of nodes", importing, bomb('<osm version="0.6">', node)
    points = b'<trkpt lat="1" lon="1"/>' * 1_000_001
    yield "1,000,001 track points", learning, b"<gpx><trk><trkseg>" + points


def report(title, child, answer, expected):
    """Whether it went as expected."""
    answer = answer or {"error": {"code": "killed by the cap"}}
    seconds = child.usage.ru_utime + child.usage.ru_stime
    found = answer.get("error", {}).get("code", "answered")
    print(f"{title}: {found}, {seconds:.1f} s of CPU", flush=True)
    if found not in expected:
        print(f"  FAILED: {answer}", flush=True)
    return found in expected


def main():
    passed = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BYWAY_HOME"] = scratch
        # Here, so that every child finds the code loaded.
        assert byway("map", "import", os.devnull).status == 1
        assert session(PLAN)[0]["routes"]
        most = PLAN | {"via": [STOP, END, START, STOP, END] * 5, "routes": 8}
        for title, request in (*requests(), ("25 vias and 8 routes, the most allowed", most)):
            child = Child("session", first=capped)
            answer = child.ask(request)
            assert child.ask({"do": "cancel"}) == {}
            child.finish()
            expected = ["answered"] if request is most else ["bad_request"]
            passed.append(report(title, child, answer, expected))
        for title, command, content in files():
            file = Path("/dev/zero") if content is None else Path(scratch, "input")
            if content is not None:
                file.write_bytes(content)
            child = Child(*command, file, "--json", first=capped)
            passed.append(report(title, child, child.finish(), ["bad_file", "bad_request"]))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
