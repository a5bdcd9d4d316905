"""How often the routes offered follow real drives: before and after learning, and beside the peers.

uv run --group bench python -m tests.bench.taxi porto.osm.pbf porto-taxi.gpx
"""

import argparse
import os
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from engine.tracks.track import Track
from maps.importer import import_map
from maps.place import Place
from profiles.advisor import Advisor
from profiles.drives.learning import learn_from
from profiles.plan import DEFAULT_ROUTES, Request
from tests.bench.drives import read_drives
from tests.bench.peers import add_cache_option, both_peers
from tests.recordings import gpx_of


def byways_lines(advisor, drive):
    """From its first fix to its last, as they were recorded."""
    zone = ZoneInfo(advisor.road_map.info.time_zone)
    depart = datetime.fromtimestamp(drive.seconds[0], zone).replace(tzinfo=None)
    start, end = (Place("", lat, lon) for lon, lat in drive.ends)
    return [
        offer.route.geometry for offer in advisor.plan(Request(start, end, depart=depart)).offers
    ]


def peers_lines(peer, drive):
    return [route.geometry for route in peer.routes(*drive.ends, DEFAULT_ROUTES - 1)]


def report(name, drives, lines_of, router, to_beat=None):
    """Returns the share of drives that some route follows."""
    follows = [[drive.follows(line) for line in lines_of(router, drive)] for drive in drives]
    first, best = (np.mean([any(each[:count]) for each in follows]) for count in (1, None))
    ratio = f"; {best / to_beat:.2f} x the better peer" if to_beat else ""
    print(
        f"{name:24} first route {first:5.1%}; best {best:5.1%}"
        f" of {np.mean([len(each) for each in follows]):.1f} routes{ratio}",
        flush=True,
    )
    return best


def teach(advisor, drives, file):
    file.write_text(gpx_of(*(Track(drive.points, drive.seconds) for drive in drives)))
    (learned,) = learn_from(advisor, [file])
    outcomes = Counter(each.skipped.code if each.skipped else "learned" for each in learned.drives)
    counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    print(f"{len(drives)} other tracks, cut at stops: {counts}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("map", type=Path)
    parser.add_argument("gpx", type=Path)
    parser.add_argument("--swap", action="store_true", help="report on the half used for tuning")
    add_cache_option(parser)
    arguments = parser.parse_args()
    drives = read_drives(arguments.gpx)
    taught = [drive for drive in drives if drive.is_held_out == arguments.swap]
    tested = [drive for drive in drives if drive.is_held_out != arguments.swap]
    print(f"{len(tested)} drives")
    peers = both_peers(arguments.map, arguments.cache)
    to_beat = max(report(peer.name, tested, peers_lines, peer) for peer in peers)
    with tempfile.TemporaryDirectory() as home:
        os.environ["BYWAY_HOME"] = home
        advisor = Advisor(import_map([arguments.map]).name)
        report("byway, before learning", tested, byways_lines, advisor, to_beat)
        teach(advisor, taught, Path(home) / "taught.gpx")
        report("byway, after learning", tested, byways_lines, advisor, to_beat)


if __name__ == "__main__":
    main()
