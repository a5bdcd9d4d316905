"""What `byway map import` costs, index included, beside what the peers' builds cost.

uv run --group bench python -m tests.bench.importing MAP...

The peers are built once and kept, so name an empty --cache to measure all three in one run.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from tests.bench.outside import BYWAY
from tests.bench.peers import Build, add_cache_option, both_peers, disk_mb


def import_cost(source):
    """With the number of edges."""
    name, started = source.name.partition(".")[0], time.perf_counter()
    command = [BYWAY, "map", "import", source, "--name", name, "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    edges = json.load(process.stdout)["kept"]["edges"]
    _, _, usage = os.wait4(process.pid, 0)
    return edges, Build(
        time.perf_counter() - started,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * 1024 / 1e6,
        disk_mb(Path(os.environ["BYWAY_HOME"], "maps", name)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--home", help="a BYWAY_HOME to keep the imported maps in")
    add_cache_option(parser)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BYWAY_HOME"] = arguments.home or scratch
        import_cost(arguments.maps[0])  # so that no kernel is compiled on the clock
        # Before any peer is opened, as a child's peak memory is never less than its parent's size.
        ours = [import_cost(source) for source in arguments.maps]
    for source, (edges, build) in zip(arguments.maps, ours, strict=True):
        print(f"{source.name}: {edges:,} edges")
        theirs = {peer.name: peer.build for peer in both_peers(source, arguments.cache)}
        for name, each in {"byway": build, **theirs}.items():
            print(f"  {name:9} {each}", flush=True)


if __name__ == "__main__":
    main()
