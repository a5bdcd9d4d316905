"""What an OSM file lets a car do, read apart from `maps` so that it can judge Byway's routes.

A point is a node's (x, y) in OSM's whole units. A hop is two points in a row along a way.
"""

import random
import re
from collections import defaultdict, deque
from itertools import pairwise, permutations
from typing import NamedTuple

import osmium

UNITS = 10_000_000
PUBLIC, TIMED, PRIVATE, CLOSED = range(4)
MODES = ("motorcar", "motor_vehicle", "vehicle")
ACCESS_KEYS = (*MODES, "access")

_MAIN = ("motorway", "trunk", "primary", "secondary", "tertiary")
STREETS = {*_MAIN, *(f"{name}_link" for name in _MAIN)}
STREETS |= {"unclassified", "road", "residential", "living_street", "service"}
_PATHS = {"pedestrian", "footway", "path", "cycleway", "bridleway", "busway"}
_GRANTS = {
    **dict.fromkeys(("destination", "private", "customers", "delivery", "permit"), PRIVATE),
    **dict.fromkeys(("residents", "unknown"), PRIVATE),
    **dict.fromkeys(("no", "agricultural", "forestry", "emergency", "military"), CLOSED),
    **dict.fromkeys(("psv", "bus", "taxi"), CLOSED),
}
_WALLS = {
    "bollard", "block", "chain", "fence", "wall", "jersey_barrier", "debris", "stile", "turnstile",
    "kissing_gate", "cycle_barrier", "motorcycle_barrier", "bus_trap", "sump_buster",
}  # fmt: skip
_DOORS = {
    "no", "toll_booth", "border_control", "cattle_grid", "entrance", "sally_port", "arch", "gate",
    "lift_gate", "swing_gate", "kerb", "height_restrictor",
}  # fmt: skip
_CAR = {"maxheight": 2.0, "maxwidth": 1.9, "maxweight": 2.0}


class Way(NamedTuple):
    points: list  # None where the file lacks the node
    highway: str


class Restriction(NamedTuple):
    id: int
    only: bool
    path: tuple  # points: the last hop of `from`, the vias, and the first hop of `to`

    @property
    def kind(self):
        return "via-node restriction" if len(self.path) == 3 else "via-way restriction"

    def forbids(self, points):
        """Whether a drive that begins with this restriction's first hop breaks it."""
        driven = tuple(points[: len(self.path)])
        return driven != self.path[: len(driven)] if self.only else driven == self.path


class Rulebook:
    def __init__(self, source):
        self.ways = {}
        self.barriers = {}  # point: PRIVATE or CLOSED
        self.hops = {}  # hop: the most open access among the ways that have it
        self.neighbours = defaultdict(set)
        self.restrictions = defaultdict(list)  # by first hop
        self._points = {}
        self._ways_on = defaultdict(set)
        for node in osmium.FileProcessor(source, osmium.osm.NODE):
            self._points[node.id] = point = (node.location.x, node.location.y)
            if node.tags and (access := _node_access(dict(node.tags))) >= PRIVATE:
                self.barriers[point] = access
        for way in osmium.FileProcessor(source, osmium.osm.WAY):
            if "highway" in way.tags or "route" in way.tags:
                self._add_way(way)
        for relation in osmium.FileProcessor(source, osmium.osm.RELATION):
            if relation.tags.get("type", "").startswith("restriction"):
                self._add_restriction(relation)

    def is_one_way(self, hop):
        return self.hops[hop] == CLOSED != self.hops[hop[::-1]]

    def is_private(self, hop):
        return PRIVATE in (self.hops.get(hop), *map(self.barriers.get, hop))

    def hop_along(self, start, end):
        """The most open hop that holds both points, in their order."""
        start, end = complex(*start), complex(*end)

        def holds(hop):
            a, b = (complex(*point) for point in hop)
            return abs(start - a) + abs(end - start) + abs(b - end) < abs(b - a) + 2

        return min(filter(holds, self.hops), key=self.hops.get, default=((0, 0), (0, 0)))

    def has_public_way(self, first, last):
        """Whether a car can get from one hop to the other, turning back only at dead ends.

        Only a restriction at a node is heeded, so a way that is found may yet be illegal.
        """
        seen, waiting = {first}, deque([first])
        while waiting and last not in seen:
            a, b = waiting.popleft()
            rules = [rule for rule in self.restrictions.get((a, b), ()) if len(rule.path) == 3]
            onward = {c for c in self.neighbours[b] if self.hops[b, c] == PUBLIC}
            for c in onward & {a} if b in self.barriers else onward - {a} or onward:
                if (b, c) not in seen and not any(rule.forbids((a, b, c)) for rule in rules):
                    seen.add((b, c))
                    waiting.append((b, c))
        return last in seen

    def random_ends(self, count, seed):
        """Pairs of nodes of streets, whatever their access, as (lon, lat)."""
        streets = (way for way in self.ways.values() if way.highway in STREETS)
        points = sorted({point for way in streets for point in way.points if point})
        rng = random.Random(seed)
        return [[(x / UNITS, y / UNITS) for x, y in rng.sample(points, 2)] for _ in range(count)]

    def _add_way(self, way):
        tags = dict(way.tags)
        points = [self._points.get(node.ref) for node in way.nodes]
        self.ways[way.id] = Way(points, tags.get("highway", ""))
        forward, backward = _way_access(tags, "forward"), _way_access(tags, "backward")
        for a, b in pairwise(points):
            if a and b and a != b:
                for hop, access in ((a, b), forward), ((b, a), backward):
                    self.hops[hop] = min(access, self.hops.get(hop, CLOSED))
                    self.neighbours[hop[0]].add(hop[1])
                    if access < CLOSED:
                        self._ways_on[hop].add(way.id)

    def _add_restriction(self, relation):
        kind = _restriction_kind(dict(relation.tags))
        members = defaultdict(list)
        for member in relation.members:
            members[member.role, member.type].append(member.ref)
        if not kind:
            return
        for via in self._via_lines(members["via", "n"], members["via", "w"]):
            for first in self._hops_at(members["from", "w"], via[0], arriving=True):
                lasts = self._hops_at(members["to", "w"], via[-1], arriving=False)
                if len(via) == 1 and members["from", "w"] == members["to", "w"]:
                    lasts = [hop for hop in lasts if (hop[1] == first[0]) == ("u_turn" in kind)]
                # An `only` with two ways on cannot be judged one path at a time.
                for last in lasts if kind.startswith("no_") or len(lasts) == 1 else ():
                    path = (first[0], *via, last[1])
                    if all(hop in self._ways_on for hop in pairwise(path)):
                        rule = Restriction(relation.id, kind.startswith("only_"), path)
                        self.restrictions[first].append(rule)

    def _via_lines(self, nodes, ways):
        """The via node, or each line that the via ways make end to end."""
        if not ways:
            return [[self._points[node]] for node in nodes[:1] if node in self._points]
        lines = []
        if all(way in self.ways for way in ways):
            for order in permutations(ways) if len(ways) <= 5 else (ways, ways[::-1]):
                first, *rest = (self.ways[way].points for way in order)
                for line in first, first[::-1]:
                    for part in rest:
                        onward = part if part[0] == line[-1] else part[::-1]
                        line = line + onward[1:] if onward[0] == line[-1] else [None]
                    lines += [line] if all(line) else []
        return lines

    def _hops_at(self, ways, point, arriving):
        """Open hops to or from the point, but none that another way, free of the rule, shares."""
        hops = [(near, point) if arriving else (point, near) for near in self.neighbours[point]]
        return [hop for hop in hops if hop in self._ways_on and self._ways_on[hop] <= set(ways)]


def _granted(tags, keys, direction=""):
    for key in keys:
        if value := tags.get(f"{key}:{direction}") or tags.get(key):
            return min(_GRANTS.get(word.strip(), PUBLIC) for word in value.split(";"))
    return None


def _is_too_small(tags):
    limits = ((re.fullmatch(r"(\d+(\.\d+)?) ?[mt]?", tags.get(key, "")), key) for key in _CAR)
    return any(limit and 0 < float(limit[1]) < _CAR[key] for limit, key in limits)


def _node_access(tags):
    barrier = tags.get("barrier")
    if not barrier:
        return PUBLIC
    granted = _granted(tags, ACCESS_KEYS)
    if _is_too_small(tags) or (tags.get("locked") == "yes" and granted != PUBLIC):
        return CLOSED
    if granted is not None:
        return granted
    if barrier in _WALLS and tags.get("bollard") != "rising":
        return CLOSED
    return PUBLIC if barrier in _DOORS else PRIVATE


def _way_access(tags, direction):
    highway = tags.get("highway")
    if _is_shut(tags) or direction not in _directions(tags):
        return CLOSED
    granted = _granted(tags, ACCESS_KEYS, direction)
    if highway in _PATHS or (tags.get("tracktype") in ("grade4", "grade5") and highway == "track"):
        return CLOSED if _granted(tags, MODES[:2], direction) in (None, CLOSED) else PRIVATE
    if highway not in STREETS and highway != "track":
        is_ferry = tags.get("route") in ("ferry", "shuttle_train")
        return granted if is_ferry and granted is not None else CLOSED
    if highway == "track" or tags.get("service") in ("driveway", "parking_aisle", "drive-through"):
        return max(granted or PUBLIC, PRIVATE)
    is_timed = any(key.startswith(ACCESS_KEYS) and key.endswith(":conditional") for key in tags)
    return granted or (TIMED if is_timed else PUBLIC)


def _is_shut(tags):
    return (
        "yes" in (tags.get("area"), tags.get("impassable"))
        or "impassable" in (tags.get("status"), tags.get("smoothness"))
        or tags.get("construction", "no") not in ("no", "minor", "widening")
        or tags.get("service") == "emergency_access"
        or set(tags.get("hov:lanes", tags.get("hov", "")).split("|")) == {"designated"}
        or _is_too_small(tags)
    )


def _directions(tags):
    is_implied = tags.get("highway") == "motorway" or tags.get("junction") in (
        "roundabout",
        "circular",
    )
    for key in (*(f"oneway:{mode}" for mode in MODES), "oneway"):
        match tags.get(key):
            case "yes" | "true" | "1":
                return ("forward",)
            case "-1":
                return ("backward",)
            case "no" | "false" | "0" | "alternating":
                return ("forward", "backward")
            case "reversible":
                return ()
    return ("forward",) if is_implied else ("forward", "backward")


def _restriction_kind(tags):
    if tags["type"] not in ("restriction", *(f"restriction:{mode}" for mode in MODES)):
        return None
    if {word.strip() for word in tags.get("except", "").split(";")} & set(MODES):
        return None
    for key in (*(f"restriction:{mode}" for mode in MODES), "restriction"):
        if value := tags.get(key) or tags.get(f"{key}:conditional"):
            kind = value.partition("@")[0].strip()
            return kind if kind.startswith(("no_", "only_")) and "on_red" not in kind else None
    return None
