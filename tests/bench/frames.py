"""What a frame of the map costs on a large map, against the sample.

uv run python -m tests.bench.frames LARGE.osm.pbf

Times are CPU time. Every frame is a new view, as when a pan key is held.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import maps
from maps.osm.reader import read_extract
from maps.scenery.build import build_scenery
from maps.scenery.store import Scenery
from tui.picture.look import Look
from tui.picture.overlay import Overlay
from tui.picture.painter import Painter
from tui.picture.view import View

SAMPLE = Path(maps.__file__).parent / "samples" / "neubrandenburg.osm.pbf"
SIZES = [(78, 12), (160, 50)]
PLACES = 12
PANS = 3


class Subject:
    def __init__(self, source: Path, folder: Path) -> None:
        extract = read_extract([source])
        began = time.process_time()
        build_scenery(extract, folder)
        seconds = time.process_time() - began
        megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        print(f"{source.name}: scenery built in {seconds:.1f} s, {megabytes:.0f} MB")
        self.scenery = Scenery(folder)
        # Places drawn from among the nodes, so most are in towns.
        self.places = np.random.default_rng(1).choice(extract.node_points, PLACES)

    def frame_ms(self, whole: View) -> float:
        """The median frame, panning from each place at this view's size and zoom."""
        painter, times = Painter(self.scenery), []
        for place in self.places:
            for pan in range(PANS):
                view = whole.centred(*place).panned(4 * pan, 0)
                began = time.process_time()
                painter.draw(view, Overlay(), Look())
                times.append(time.process_time() - began)
        return statistics.median(times) * 1000


def compare(sample: Subject, large: Subject, width: int, height: int) -> None:
    print(f"\n{width}x{height}: m a column, ms a frame of the sample and of the large map")
    view = View.of_map(large.scenery, width, height).zoomed(-2).kept_on(large.scenery)
    sample_dot = View.of_map(sample.scenery, width, height).dot
    sample_ms, large_ms = [], []
    while True:
        large_ms.append(large.frame_ms(view))
        shown = "-"
        if view.dot <= sample_dot:
            sample_ms.append(sample.frame_ms(view))
            shown = f"{sample_ms[-1]:.1f}"
        print(f"{view.metres_per_column:8.0f} {shown:>7} {large_ms[-1]:7.1f}")
        if view.zoomed(1) == view:
            break
        view = view.zoomed(1)
    ratio = max(large_ms) / statistics.median(sample_ms)
    print(f"slowest zoom: {max(large_ms):.1f} ms, {ratio:.2f} times the sample's median zoom")


def main(large_source: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sample = Subject(SAMPLE, Path(scratch, "sample"))
        large = Subject(large_source, Path(scratch, "large"))
        for size in SIZES:
            compare(sample, large, *size)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
