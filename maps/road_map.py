"""An open map."""

import sqlite3
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from maps.closures import Closures
from maps.graph import Graph
from maps.manifest import MapInfo, damaged
from maps.places.index import PlaceIndex
from maps.scenery.store import Scenery
from maps.seal import check_seal
from maps.signs import Signs

GRAPH = "graph"
PLACES = "places.sqlite"
SCENERY = "scenery"


class RoadMap:
    """Every file is opened here, so the map keeps working if it is replaced or removed."""

    def __init__(self, folder: Path, info: MapInfo) -> None:
        self.info = info
        self.folder = folder / info.build
        try:
            check_seal(self.folder)
            self.graph = Graph.load(self.folder / GRAPH)
            self.places = PlaceIndex(self.folder / PLACES, info.bounds)
            self.scenery = Scenery(self.folder / SCENERY)
        except (OSError, ValueError, EOFError, sqlite3.Error) as error:
            raise damaged(folder, error) from error
        self.signs = Signs(self.graph.roads)
        self.closures = Closures(info)

    def now(self) -> datetime:
        """The time on the map's clocks."""
        return datetime.now(ZoneInfo(self.info.time_zone)).replace(tzinfo=None)
