"""A map and its router, each opened when it is first needed."""

import threading
from typing import TYPE_CHECKING

from maps.library import open_map
from maps.progress import Progress

if TYPE_CHECKING:
    from engine.router import Router
    from maps.road_map import RoadMap


class Atlas:
    def __init__(self, name: str, progress: Progress) -> None:
        self.name = name
        self._progress = progress
        self._opening = threading.Lock()
        self._road_map: RoadMap | None = None
        self._router: Router | None = None

    @property
    def road_map(self) -> RoadMap:
        with self._opening:
            if self._road_map is None:
                self._road_map = open_map(self.name, self._progress)
            return self._road_map

    @property
    def router(self) -> Router:
        if self._router is None:
            from engine.router import Router  # loads numba

            self._router = Router(self.road_map, self._progress)
        return self._router

    def turned_to(self, name: str) -> Atlas:
        """The atlas of that map, opened. It is this one, unless the map has since been replaced."""
        other = Atlas(name, self._progress)
        info = other.road_map.info
        return self if self._road_map is not None and info == self._road_map.info else other
