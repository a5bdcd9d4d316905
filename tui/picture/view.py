"""Which part of the map is on screen."""

from dataclasses import dataclass, replace

import numpy as np

from maps.arrays import Floats
from maps.geometry import wrapped
from maps.scenery import plane
from maps.scenery.store import Scenery

# Dots across and down a cell. A cell is twice as tall as it is wide, so a dot is square.
CELL = np.array([2, 4])
_MIN_DOT, _MAX_DOT = 1.0, 2.0**15
_STREET_DOT_M = 5.0
_STEPS_PER_DOUBLING = 2
_MOST_CROPPED = 3
_FIT_MARGIN_DOTS = (12, 5)


@dataclass(frozen=True)
class View:
    x: float  # the centre, on the plane
    y: float
    dot: float  # a dot's size on the plane
    width: int  # in cells
    height: int

    @staticmethod
    def fit(points: Floats, width: int, height: int) -> View:
        """The closest view that holds all these [lon, lat] points."""
        on_plane = plane.project(np.asarray(points, float))
        on_plane[:, 0] = _nearest_turn(on_plane[:, 0], on_plane[0, 0])
        return View._holding(on_plane, width, height)

    @staticmethod
    def of_map(scenery: Scenery, width: int, height: int) -> View:
        return View._holding(scenery.heart, width, height)

    @staticmethod
    def _holding(points: Floats, width: int, height: int) -> View:
        low, high = points.min(axis=0), points.max(axis=0)
        room = (CELL * (width, height) - _FIT_MARGIN_DOTS).clip(min=1)
        x, y = ((low + high) / 2).tolist()
        return View(x, y, _allowed(float(((high - low) / room).max())), width, height)

    def filled_with(self, scenery: Scenery) -> View:
        """Nearer, where the map's heart has another shape than the view and leaves it empty."""
        covering = float((np.ptp(scenery.heart, axis=0) / self.size).min())
        return replace(self, dot=_allowed(min(self.dot, max(covering, self.dot / _MOST_CROPPED))))

    def panned(self, columns: int, rows: int) -> View:
        """Moved east and south."""
        across, down = (CELL * (columns, rows) * self.dot).tolist()
        return replace(self, x=self.x + across, y=self.y + down)

    def zoomed(self, steps: int) -> View:
        """Closer for positive steps."""
        return replace(self, dot=_allowed(self.dot / 2 ** (steps / _STEPS_PER_DOUBLING)))

    def resized(self, width: int, height: int) -> View:
        return replace(self, width=width, height=height)

    def centred(self, lon: float, lat: float) -> View:
        x, y = plane.project(np.array([lon, lat]))
        return replace(self, x=float(_nearest_turn(x, self.x)), y=float(y))

    def close_up(self, lon: float, lat: float) -> View:
        """Centred on the point, and near enough to tell its streets apart."""
        view = self.centred(lon, lat)
        return replace(view, dot=_allowed(_STREET_DOT_M / plane.metres_per_unit(view.y)))

    def over(self, scenery: Scenery) -> View:
        """The same place, on the map's own side of 180°."""
        return replace(self, x=float(_nearest_turn(np.array(self.x), scenery.extent[:, 0].mean())))

    def kept_on(self, scenery: Scenery) -> View:
        """With its centre on the map, and no farther out than makes the map a small patch."""
        whole = View._holding(scenery.extent, self.width, self.height)
        x, y = np.clip([self.over(scenery).x, self.y], *scenery.extent).tolist()
        return replace(self, x=x, y=y, dot=min(self.dot, whole.dot * 2))

    def lon_lat(self, column: int, row: int) -> tuple[float, float]:
        """The middle of a cell."""
        lon, lat = plane.lon_lat(*(self.corner + CELL * (column + 0.5, row + 0.5) * self.dot))
        return wrapped(float(lon)), lat

    def cell_of(self, lon: float, lat: float) -> tuple[int, int]:
        """Column and row, which may lie off screen."""
        column, row = self.dots_of(np.array([lon, lat])) // CELL
        return int(column), int(row)

    def dots_of(self, points: Floats) -> Floats:
        """[lon, lat] points as dots across and down from the top left corner."""
        on_plane = plane.project(points)
        on_plane[..., 0] = _nearest_turn(on_plane[..., 0], self.x)
        return (on_plane - self.corner) / self.dot

    @property
    def size(self) -> tuple[int, int]:
        """Dots across and down."""
        across, down = (CELL * (self.width, self.height)).tolist()
        return across, down

    @property
    def corner(self) -> Floats:
        """The top left corner on the plane."""
        across, down = self.size
        return np.array([self.x - across * self.dot / 2, self.y - down * self.dot / 2])

    @property
    def metres_per_column(self) -> float:
        return int(CELL[0]) * self.dot * plane.metres_per_unit(self.y)


def _allowed(dot: float) -> float:
    return min(max(dot, _MIN_DOT), _MAX_DOT)


def _nearest_turn(xs: Floats, near: float) -> Floats:
    """Moved by whole circles of the globe, for maps across 180°."""
    moved: Floats = xs + plane.CIRCLE * np.rint((near - xs) / plane.CIRCLE)
    return moved
