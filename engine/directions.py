"""Turn a route into steps. They follow the same turn kinds that its features count."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine import phrases
from engine.kernels.layout import TURNS_ROUND
from maps.geometry import METRES_PER_DEGREE, wrapped
from maps.graph import ENDS_ONLY, FIRST_CLOSURE, U_TURN_SECONDS, EdgeKind, RoadClass, Trait, Turn
from maps.place import Place
from maps.signs import Sign

if TYPE_CHECKING:
    from engine.route import Route

_NEW_NAME_KM = 0.1  # a road that is followed for less needs no step of its own
_CORNER_FROM = 60
_BESIDE_THE_ROAD_M = 3.0
# As plain numbers, which are several times quicker than enums in the loops below.
_LEFT, _RIGHT, _U = Turn.LEFT.value, Turn.RIGHT.value, Turn.U.value
_TURNING, _KEEPING, _KEEP_LEFT = Turn.TURNING.value, Turn.KEEPING.value, Turn.KEEP_LEFT.value
_ROUNDABOUT, _PASSES_EXIT = Turn.ROUNDABOUT.value, Turn.PASSES_EXIT.value
_INTERSECTION, _MID_MANOEUVRE = Turn.INTERSECTION.value, Turn.MID_MANOEUVRE.value
_IS_LINK, _IS_RING = Trait.LINK.value, Trait.ROUNDABOUT.value
_CLASS, _TRUNK, _FERRY = EdgeKind.CLASS.value, RoadClass.TRUNK.value, RoadClass.FERRY.value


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


class _Run(NamedTuple):
    """Edges in a row with nothing to say between them, and the turn onto the first."""

    first: int
    turn: int
    angle: int
    sign: Sign
    kind: int
    traits: int
    access: int
    km: float
    minutes: float


class _Instruction(NamedTuple):
    kind: str
    text: str
    sign: Sign
    last_run: int  # the runs up to this one are part of the manoeuvre


def directions(route: "Route") -> list[Step]:
    return _Narrator(route).steps()


def _runs_of(route: "Route") -> list[_Run]:
    network, roads, _ = route.road_map.graph
    edges, turns = route.edges, route.turns
    is_turn = turns >= 0
    table = np.zeros((6, len(edges)), np.int32)
    minutes = network.edge_min[edges] * route.shares
    real = turns[is_turn]
    table[0, is_turn], table[1, is_turn] = network.turn_kind[real], roads.turn_angle[real]
    minutes[is_turn] += network.turn_min[real]
    if len(route.legs) > 1:
        table[0, turns == TURNS_ROUND] = _U
        minutes[turns == TURNS_ROUND] += U_TURN_SECONDS / 60
    table[2], table[3] = roads.side_sign[route.sides], network.edge_kind[edges]
    table[4] = roads.segment_traits[route.sides >> 1] & (_IS_LINK | _IS_RING)
    table[5] = network.edge_access[edges]

    starts_run = ~is_turn | (table[0] & ~(_INTERSECTION | Turn.SIGNAL.value) > 0)
    starts_run |= (table[0] & _INTERSECTION > 0) & (np.abs(table[1]) >= _CORNER_FROM)
    starts_run[1:] |= (table[2:, 1:] != table[2:, :-1]).any(axis=0)
    firsts = np.flatnonzero(starts_run)
    turn, angle, sign, *rest = table[:, firsts].tolist()
    signs = map(route.road_map.signs.__getitem__, sign)
    totals = (np.add.reduceat(values, firsts).tolist() for values in (route.km, minutes))
    return list(map(_Run, firsts.tolist(), turn, angle, signs, *rest, *totals))


class _Narrator:
    def __init__(self, route: "Route") -> None:
        self._route = route
        self._runs = _runs_of(route)
        self._steps: list[Step] = []

    def steps(self) -> list[Step]:
        route, runs = self._route, self._runs
        vias = zip(route.leg_start[1:-1].tolist(), route.itinerary.vias, strict=True)
        self._stops = {first: via.place for first, via in vias if via.stop}
        began, said = 0, self._set_off(0)
        for at in range(1, len(runs)):
            stop = self._stops.get(runs[at].first)
            if stop:
                following: _Instruction | None = self._set_off(at)
            else:
                following = self._instruction(at, said.sign) if at > said.last_run else None
            if following:
                self._add(said, runs[began:at])
                began, said = at, following
            if stop:
                self._arrive("stop", stop, int(route.corners[runs[at].first]), runs[at - 1])
        self._add(said, runs[began:])
        self._arrive("arrive", route.itinerary.end, len(route.geometry) - 1, runs[-1])
        return self._steps

    def _add(self, said: _Instruction, runs: list[_Run]) -> None:
        km = minutes = 0.0
        notes: dict[str, None] = {}
        for run in runs:
            km += run.km
            minutes += run.minutes
            if run.km and (run.kind > _CLASS or run.access):
                notes.update(dict.fromkeys(self._notes_on(run)))
        text = f"{said.text} ({'; '.join(notes)})" if notes else said.text
        lon, lat = self._route.geometry[self._route.corners[runs[0].first]].tolist()
        step = Step(said.kind, text, phrases.road(said.sign), km * 1000, minutes, wrapped(lon), lat)
        self._steps.append(step)

    def _notes_on(self, run: _Run) -> list[str]:
        notes = ["toll"] * bool(run.kind & EdgeKind.TOLL)
        notes += ["unpaved"] * bool(run.kind & EdgeKind.UNPAVED)
        notes += ["access only"] * (run.access == ENDS_ONLY)
        if run.access >= FIRST_CLOSURE:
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

    def _arrive(self, kind: str, place: Place, corner: int, run: _Run) -> None:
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
            return _Instruction("continue", f"Leave the roundabout{self._way(at)}", run.sign, at)
        if run.turn & _KEEPING:
            return self._fork(at, current)
        if run.traits & _IS_LINK:
            joins_ramp = not before.traits & _IS_LINK and run.kind & _CLASS <= _TRUNK
            return (
                _Instruction("exit", f"Take the ramp{self._way(at)}", run.sign, at)
                if joins_ramp
                else None
            )
        if before.traits & _IS_LINK and run.kind & _CLASS <= _TRUNK:
            return _Instruction("merge", f"Merge{phrases.onto(run.sign) or ' ahead'}", run.sign, at)
        if run.turn & _INTERSECTION and abs(run.angle) >= _CORNER_FROM:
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
        sign = self._runs[last].sign
        if run.turn & _U:
            return _Instruction("u_turn", f"Make a U-turn{self._way(last)}", sign, last)
        is_left = bool(run.turn & _LEFT)
        way = phrases.onto(sign, "to stay on") if _is_same_road(sign, current) else self._way(last)
        return _Instruction(
            phrases.hand(is_left), phrases.turn(is_left, run.angle) + way, sign, last
        )

    def _fork(self, at: int, current: Sign) -> _Instruction:
        before, run = self._runs[at - 1], self._runs[at]
        hand = phrases.hand(bool(run.turn & _KEEP_LEFT))
        if run.traits & _IS_LINK and not before.traits & _IS_LINK:
            if run.sign.exit_number or before.kind & _CLASS <= _TRUNK:
                which = f"exit {run.sign.exit_number}" if run.sign.exit_number else "the exit"
                return _Instruction(
                    "exit", f"Take {which} on the {hand}{self._way(at)}", run.sign, at
                )
            if run.kind & _CLASS <= _TRUNK:
                return _Instruction(
                    "exit", f"Take the ramp on the {hand}{self._way(at)}", run.sign, at
                )
        stays = _is_same_road(run.sign, current) and not run.sign.toward
        way = phrases.onto(run.sign, "to stay on") if stays else self._way(at)
        return _Instruction(f"keep_{hand}", f"Keep {hand}{way}", run.sign, at)

    def _roundabout(self, at: int) -> _Instruction:
        runs = self._runs
        if runs[at].traits & _IS_RING:
            last = self._last_while(at, lambda following: following.traits & _IS_RING) + 1
            if last == len(runs) or runs[last].traits & _IS_RING:
                return _Instruction("roundabout", "Enter the roundabout", runs[at].sign, last - 1)
            number = 1 + sum(bool(run.turn & _PASSES_EXIT) for run in runs[at:last])
        else:
            last, number = at, self._exit_by_angle(runs[at])
        text = f"At the roundabout, take the {phrases.ordinal(number)} exit{self._way(last)}"
        return _Instruction("roundabout", text, runs[last].sign, last)

    def _exit_by_angle(self, run: _Run) -> int:
        """For a roundabout that is a single node. The way back is the last exit."""
        road_map = self._route.road_map
        network, edge = road_map.graph.network, self._route.edges[run.first - 1]
        turns = slice(*network.turn_start[edge : edge + 2])
        is_exit = network.edge_access[network.turn_to[turns]] != ENDS_ONLY
        angles = set(road_map.graph.roads.turn_angle[turns][is_exit].tolist()) | {run.angle}
        sense = 1 if road_map.info.drives_on_left else -1
        return sorted(angles, key=lambda angle: (angle == 180, sense * angle)).index(run.angle) + 1

    def _way(self, at: int) -> str:
        """Where the run goes: " onto X", " toward Y", or both."""
        run = self._runs[at]
        ahead = run
        if run.traits & _IS_LINK:
            last = self._last_while(at, lambda following: following.traits & _IS_LINK)
            ahead = self._runs[min(last + 1, len(self._runs) - 1)]
        return phrases.onto(run.sign) + phrases.toward(run.sign, ahead.sign)

    def _is_new_road(self, at: int, current: Sign) -> bool:
        sign = self._runs[at].sign
        if not (sign.name or sign.ref) or _is_same_road(sign, current):
            return False
        last = self._last_while(at, lambda following: _is_same_road(following.sign, sign))
        is_final = last == len(self._runs) - 1
        return is_final or sum(run.km for run in self._runs[at : last + 1]) >= _NEW_NAME_KM

    def _last_while(self, at: int, holds: Callable[[_Run], object]) -> int:
        """The last of the runs after `at` that pass the test, short of any stop."""
        runs = self._runs
        while at + 1 < len(runs) and holds(runs[at + 1]) and runs[at + 1].first not in self._stops:
            at += 1
        return at


def _is_same_road(one: Sign, other: Sign) -> bool:
    if one.name and other.name:
        return one.name == other.name
    return bool(one.ref) and one.ref == other.ref


def _offset(origin: list[float], point: list[float]) -> tuple[float, float]:
    """Metres east and north."""
    east = (point[0] - origin[0]) * math.cos(math.radians(origin[1]))
    return east * METRES_PER_DEGREE, (point[1] - origin[1]) * METRES_PER_DEGREE
