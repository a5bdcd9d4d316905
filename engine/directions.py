"""Turn a route into steps. They follow the same turn kinds that its features count."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from engine import phrases
from engine.kernels.runs import CORNER_FROM
from engine.runs import Run
from maps.geometry import METRES_PER_DEGREE, wrapped
from maps.graph import ENDS_ONLY, FIRST_CLOSURE, EdgeKind, RoadClass, Trait, Turn, angles_of
from maps.place import Place
from maps.signs import Sign, spelling

if TYPE_CHECKING:
    from engine.route import Route

# A road that is followed for less needs no step of its own; nor does a new name, on a road that
# keeps its number, that lasts for less than the second.
_NEW_ROAD_KM = 0.1
_NEW_NAME_KM = 1.0
_BESIDE_THE_ROAD_M = 3.0
_NO_SIGN = Sign()
# As plain numbers, which are several times quicker than enums in the loops below.
_LEFT, _RIGHT, _U = Turn.LEFT.value, Turn.RIGHT.value, Turn.U.value
_TURNING, _KEEPING, _KEEP_LEFT = Turn.TURNING.value, Turn.KEEPING.value, Turn.KEEP_LEFT.value
_ROUNDABOUT, _PASSES_EXIT = Turn.ROUNDABOUT.value, Turn.PASSES_EXIT.value
_INTERSECTION, _MID_MANOEUVRE = Turn.INTERSECTION.value, Turn.MID_MANOEUVRE.value
_IS_LINK, _IS_RING = Trait.LINK.value, Trait.ROUNDABOUT.value
_CLASS, _TRUNK, _FERRY = EdgeKind.CLASS.value, RoadClass.TRUNK.value, RoadClass.FERRY.value
_TOLL, _UNPAVED = EdgeKind.TOLL.value, EdgeKind.UNPAVED.value
_TOLD = _TURNING | _KEEPING | _ROUNDABOUT


class Step(NamedTuple):
    # One of depart, left, right, u_turn, roundabout, keep_left, keep_right, exit, merge, continue,
    # ferry, stop and arrive.
    kind: str
    text: str
    road: str
    distance_m: float  # this and the time are driven after the manoeuvre
    time_min: float
    lon: float
    lat: float


class _Instruction(NamedTuple):
    kind: str
    text: str
    sign: Sign
    last_run: int  # the runs up to this one are part of the manoeuvre


def directions(route: Route) -> list[Step]:
    return _Narrator(route).steps()


class _Narrator:
    def __init__(self, route: Route) -> None:
        self._route = route
        self._runs = route.runs.listed()
        itinerary = route.itinerary
        self._stops: dict[int, Place] = {}
        if itinerary.vias:
            vias = zip(route.leg_start[1:-1], itinerary.vias, strict=True)
            self._stops = {first: via.place for first, via in vias if via.stop}
        self._steps: list[Step] = []

    def steps(self) -> list[Step]:
        route, runs = self._route, self._runs
        began, said = 0, self._set_off(0)
        for at in range(1, len(runs)):
            if stop := self._stops.get(runs[at].first):
                self._add(said, runs[began:at])
                self._arrive("stop", stop, route.corners.item(runs[at].first), runs[at - 1])
                began, said = at, self._set_off(at)
            elif at > said.last_run and (following := self._instruction(at, said.sign)):
                self._add(said, runs[began:at])
                began, said = at, following
        self._add(said, runs[began:])
        self._arrive("arrive", route.itinerary.end, len(route.geometry) - 1, runs[-1])
        return self._steps

    def _add(self, said: _Instruction, runs: list[Run]) -> None:
        kind, text, sign, _ = said
        km = minutes = 0.0
        notes: list[str] = []
        for run in runs:
            km += run.km
            minutes += run.minutes
            if (run.kind > _CLASS or run.access) and run.km:
                notes += self._notes_on(run)
        if notes:
            text = f"{text} ({'; '.join(dict.fromkeys(notes))})"
        line, corner = self._route.geometry, self._route.corners.item(runs[0].first)
        lon, lat = line.item(corner, 0), line.item(corner, 1)
        self._steps.append(
            Step(kind, text, phrases.road(sign), km * 1000, minutes, wrapped(lon), lat)
        )

    def _notes_on(self, run: Run) -> list[str]:
        notes = ["toll"] if run.kind & _TOLL else []
        if run.kind & _UNPAVED:
            notes.append("unpaved")
        if run.access == ENDS_ONLY:
            notes.append("access only")
        elif run.access:
            times = self._route.road_map.info.closures[run.access - FIRST_CLOSURE]
            notes += [f"restricted {when}" for when in times]
        return notes

    def _set_off(self, at: int) -> _Instruction:
        run, route = self._runs[at], self._route
        corner = min(int(route.corners[run.first]), len(route.geometry) - 2)
        east, north = _offset(*route.geometry[corner : corner + 2].tolist())
        heading = phrases.compass(math.degrees(math.atan2(east, north)))
        on = phrases.onto(run.sign, "on")
        if run.turn & _U:
            return _Instruction("u_turn", f"Make a U-turn and head {heading}{on}", run.sign, at)
        if run.kind & _CLASS == _FERRY:
            return self._board(at)
        return _Instruction("depart", f"Head {heading}{on}", run.sign, at)

    def _arrive(self, kind: str, place: Place, corner: int, run: Run) -> None:
        line = self._route.geometry
        here = line[corner].tolist()
        east, north = _offset(line[max(corner - 1, 0)].tolist(), here)
        to_east, to_north = _offset(here, [here[0] + wrapped(place.lon - here[0]), place.lat])
        leftward = (east * to_north - north * to_east) / (math.hypot(east, north) or math.inf)
        side = (
            f", on the {phrases.hand(leftward > 0)}" if abs(leftward) >= _BESIDE_THE_ROAD_M else ""
        )
        text = f"{'Stop' if kind == 'stop' else 'Arrive'} at {place.label}{side}"
        self._steps.append(
            Step(kind, text, phrases.road(run.sign), 0, 0, wrapped(here[0]), here[1])
        )

    def _instruction(self, at: int, current: Sign) -> _Instruction | None:
        before, run = self._runs[at - 1], self._runs[at]
        if run.turn & _ROUNDABOUT:
            return self._roundabout(at)
        if run.turn & _TURNING:
            return self._turn(at, current)
        if (run.kind & _CLASS == _FERRY) != (before.kind & _CLASS == _FERRY):
            if run.kind & _CLASS == _FERRY:
                return self._board(at)
            return _Instruction(
                "continue", f"Leave the ferry{phrases.onto(run.sign)}", run.sign, at
            )
        if run.traits & _IS_RING or run.turn & _MID_MANOEUVRE:
            return None
        if before.traits & _IS_RING:
            return self._leading("continue", "Leave the roundabout", at)
        if run.turn & _KEEPING:
            return self._fork(at, current)
        if run.traits & _IS_LINK:
            joins_ramp = not before.traits & _IS_LINK and run.kind & _CLASS <= _TRUNK
            return self._leading("exit", "Take the ramp", at, current) if joins_ramp else None
        if before.traits & _IS_LINK and run.kind & _CLASS <= _TRUNK:
            return _Instruction("merge", f"Merge{phrases.onto(run.sign) or ' ahead'}", run.sign, at)
        if run.turn & _INTERSECTION and abs(run.angle) >= CORNER_FROM:
            road, hand = phrases.road(run.sign) or "the road", phrases.hand(run.angle < 0)
            text = f"Follow {road} to the {hand}"
            return _Instruction("continue", text, run.sign, at)
        if self._is_new_road(at, current):
            return _Instruction("continue", f"Continue{phrases.onto(run.sign)}", run.sign, at)
        return None

    def _board(self, at: int) -> _Instruction:
        sign = self._runs[at].sign
        return _Instruction("ferry", f"Take the ferry {phrases.road(sign)}".strip(), sign, at)

    def _turn(self, at: int, current: Sign) -> _Instruction:
        run = self._runs[at]
        last = self._last_while(at, lambda following: following.turn & _MID_MANOEUVRE)
        if run.turn & _U:
            return self._leading("u_turn", "Make a U-turn", last, current)
        is_left = bool(run.turn & _LEFT)
        return self._leading(phrases.hand(is_left), phrases.turn(is_left, run.angle), last, current)

    def _fork(self, at: int, current: Sign) -> _Instruction:
        before, run = self._runs[at - 1], self._runs[at]
        hand = phrases.hand(bool(run.turn & _KEEP_LEFT))
        if run.traits & _IS_LINK and not before.traits & _IS_LINK:
            if run.sign.exit_number or before.kind & _CLASS <= _TRUNK:
                which = f"exit {run.sign.exit_number}" if run.sign.exit_number else "the exit"
                return self._leading("exit", f"Take {which} on the {hand}", at, current)
            if run.kind & _CLASS <= _TRUNK:
                return self._leading("exit", f"Take the ramp on the {hand}", at, current)
        return self._leading(f"keep_{hand}", f"Keep {hand}", at, current)

    def _roundabout(self, at: int) -> _Instruction:
        runs = self._runs
        if runs[at].traits & _IS_RING:
            last = self._last_while(at, lambda following: following.traits & _IS_RING) + 1
            if last == len(runs) or runs[last].traits & _IS_RING:
                return _Instruction("roundabout", "Enter the roundabout", runs[at].sign, last - 1)
            number = 1 + sum(bool(run.turn & _PASSES_EXIT) for run in runs[at:last])
        else:
            last, number = at, self._exit_by_angle(runs[at])
        text = f"At the roundabout, take the {phrases.ordinal(number)} exit"
        return self._leading("roundabout", text, last)

    def _exit_by_angle(self, run: Run) -> int:
        """For a roundabout that is a single node. The way back is the last exit."""
        road_map = self._route.road_map
        network, edge = road_map.graph.network, self._route.edges[run.first - 1]
        turns = slice(*network.turn_start[edge : edge + 2])
        is_exit = network.edge_access[network.turn_to[turns]] != ENDS_ONLY
        angles = {*map(int, angles_of(network.turn_kind[turns][is_exit])), run.angle}
        sense = 1 if road_map.info.drives_on_left else -1
        return sorted(angles, key=lambda angle: (angle == 180, sense * angle)).index(run.angle) + 1

    def _leading(self, kind: str, text: str, at: int, current: Sign = _NO_SIGN) -> _Instruction:
        """The manoeuvre, with where it leads: " onto X", " toward Y", or both."""
        runs = self._runs
        if not any(runs[at].sign):
            at = self._past_nameless_stub(at)
        sign, toward = runs[at].sign, phrases.toward(runs[at].sign)
        stays = _is_same_road(sign, current)
        way = phrases.onto(sign, "to stay on" if stays and not toward else "onto")
        # A ramp may bear the name of the road that it leaves, which is no help.
        if runs[at].traits & _IS_LINK and not toward and (stays or not way):
            last = self._last_while(at, lambda following: following.traits & _IS_LINK)
            ahead = runs[min(last + 1, len(runs) - 1)].sign
            if not _is_same_road(ahead, sign):
                way = phrases.onto(ahead, "toward")
        return _Instruction(kind, text + way + toward, sign, at)

    def _past_nameless_stub(self, at: int) -> int:
        """The named road that follows at once with nothing to be done, or else `at`."""
        runs, km = self._runs, 0.0
        for ahead in range(at + 1, len(runs)):
            before, run = runs[ahead - 1], runs[ahead]
            km += before.km
            merges = before.traits & _IS_LINK and run.kind & _CLASS <= _TRUNK
            is_told = run.turn & _TOLD or merges or run.kind & _CLASS == _FERRY
            if km >= _NEW_ROAD_KM or is_told or run.first in self._stops:
                break
            if abs(run.angle) >= CORNER_FROM:
                break
            if any(run.sign):
                return ahead
        return at

    def _is_new_road(self, at: int, current: Sign) -> bool:
        sign = self._runs[at].sign
        if not (sign.name or sign.ref) or _is_same_road(sign, current):
            return False
        last = self._last_while(at, lambda following: _is_same_road(following.sign, sign))
        least_km = _NEW_NAME_KM if sign.ref and sign.ref == current.ref else _NEW_ROAD_KM
        is_final = last == len(self._runs) - 1
        return is_final or sum(run.km for run in self._runs[at : last + 1]) >= least_km

    def _last_while(self, at: int, holds: Callable[[Run], object]) -> int:
        """The last of the runs after `at` that pass the test, short of any stop."""
        runs = self._runs
        while at + 1 < len(runs) and holds(runs[at + 1]) and runs[at + 1].first not in self._stops:
            at += 1
        return at


def _is_same_road(one: Sign, other: Sign) -> bool:
    if one.name and other.name:
        return one.name == other.name or spelling(one.name) == spelling(other.name)
    return bool(one.ref) and one.ref == other.ref


def _offset(origin: list[float], point: list[float]) -> tuple[float, float]:
    """Metres east and north."""
    east = (point[0] - origin[0]) * math.cos(math.radians(origin[1]))
    return east * METRES_PER_DEGREE, (point[1] - origin[1]) * METRES_PER_DEGREE
