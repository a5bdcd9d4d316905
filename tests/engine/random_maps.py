"""Seeded synthetic towns, and an oracle for their routes that shares no code with the search."""

import itertools
import random
import string

import networkx as nx
import numpy as np

from engine.features import KEYS, vector
from engine.itinerary import Itinerary, Via
from maps.graph import U_TURN_SECONDS, EdgeKind, Turn
from maps.place import Place
from tests.drawn import MONDAY_NOON, Drawn, restriction

SIDE = 7
HIGHWAYS = "motorway trunk primary secondary tertiary unclassified residential service"
CLASS_KEYS = [*KEYS[8:16], "ferry_km"]


def random_town(seed):
    """A crooked grid with one-ways, tolls, signals and turn restrictions; and the banned paths."""
    rng = random.Random(seed)
    letters = np.array(list(string.ascii_letters[: SIDE * SIDE])).reshape(SIDE, SIDE)
    canvas = np.full((SIDE * 6, SIDE * 6), ".")
    for (row, column), letter in np.ndenumerate(letters):
        canvas[row * 6 + rng.randrange(5), column * 6 + rng.randrange(5)] = letter
    pairs = [a + b for line in (*letters, *letters.T) for a, b in itertools.pairwise(line)]
    ways = {
        pair: {
            "highway": rng.choice(HIGHWAYS.split()),
            "oneway": rng.choice(["no"] * 6 + ["yes", "-1"]),
            "toll": rng.choice(["no"] * 5 + ["yes"]),
            "surface": rng.choice(["asphalt"] * 5 + ["gravel"]),
        }
        for pair in pairs
        if rng.random() < 0.9
    }
    nodes = {
        letter: {"highway": rng.choice(["traffic_signals"] * 3 + ["mini_roundabout"])}
        for letter in letters.flat
        if rng.random() < 0.3
    }
    banned, relations = [], []
    for _ in range(25):
        path, members = rng.choice(list(ways)), []
        for _ in range(rng.choice([1, 1, 2, 3])):
            options = [
                way for way in ways if path[-1] in way and way.replace(path[-1], "") not in path
            ]
            if options:
                members.append(rng.choice(options))
                path += members[-1].replace(path[-1], "")
        if members:
            via = " ".join(members[:-1]) or path[1]
            relations.append(restriction("no_left_turn", path[:2], via, members[-1]))
            banned.append(path)
    drawing = "\n".join(map("".join, canvas))
    return Drawn(drawing, ways, nodes, relations, metres=rng.choice([6, 12, 60])), banned


def random_place(road_map, rng):
    """At a junction, or somewhere near one."""
    points = road_map.graph.roads.points
    lon, lat = points[rng.integers(len(points))] / 1e7 + rng.normal(0, 3e-4, 2) * rng.integers(2)
    return Place("here", lat, lon)


def random_itinerary(road_map, rng):
    start, end, *vias = (random_place(road_map, rng) for _ in range(rng.choice([2, 2, 3, 4])))
    vias = tuple(Via(place, bool(rng.integers(2))) for place in vias)
    return Itinerary(start, end, vias, MONDAY_NOON)


def random_weights(rng):
    kept = rng.choice([0.15, 0.5, 1.0])
    weights = rng.random(len(KEYS)) ** 3 * (rng.random(len(KEYS)) < kept)
    return weights * 10.0 ** rng.integers(-3, 4) if weights.any() else vector(left_turns=1)


def networkx_cost(trip, weights, removed=()):
    """Dijkstra over (leg, edge), where a car is at the start of that edge. Infinite if no route."""
    network, roads, _ = trip.road_map.graph
    weight = dict(zip(KEYS, weights.tolist(), strict=True))

    def whole(edge):
        kind = int(network.edge_kind[edge])
        per_km = weight["distance_km"] + weight[CLASS_KEYS[kind & EdgeKind.CLASS]]
        per_km += weight["toll_km"] * bool(kind & EdgeKind.TOLL)
        per_km += weight["unpaved_km"] * bool(kind & EdgeKind.UNPAVED)
        return (
            float(network.edge_min[edge]) * weight["time_min"]
            + float(network.edge_km[edge]) * per_km
        )

    moves = []
    for edge in range(len(network.edge_side)):
        for turn in range(network.turn_start[edge], network.turn_start[edge + 1]):
            kind, onto = int(network.turn_kind[turn]), int(network.turn_to[turn])
            flags = (Turn.LEFT, Turn.RIGHT, Turn.U, Turn.INTERSECTION, Turn.SIGNAL, Turn.ROUNDABOUT)
            cost = sum(
                weight[key] for key, flag in zip(KEYS[2:8], flags, strict=True) if kind & flag
            )
            if network.edge_side[onto] // 2 not in removed:
                moves.append(
                    (
                        edge,
                        onto,
                        cost
                        + float(network.delay_min[network.turn_delay[turn]]) * weight["time_min"],
                    )
                )

    graph = nx.MultiDiGraph()
    first, *later = trip.waypoints
    starts = [("start", edge, share, 0) for edge, share in first.departures]
    for leg, waypoint in enumerate(later):
        starts = [start for start in starts if network.edge_side[start[1]] // 2 not in removed]
        spots = waypoint.finishes if waypoint is later[-1] else waypoint.arrivals
        for edge, onto, cost in moves:
            graph.add_edge((leg, "end of", edge), (leg, onto), weight=cost)
            graph.add_edge((leg, onto), (leg, "end of", onto), weight=whole(onto))
        for node, edge, share, cost in starts:
            graph.add_edge(node, (leg, "end of", edge), weight=cost + (1 - share) * whole(edge))
        arrivals = []
        for edge, share in spots:
            there = "end" if waypoint is later[-1] else (leg, "at", edge)
            graph.add_edge((leg, edge), there, weight=share * whole(edge))
            for node, start_edge, start_share, cost in starts:
                if start_edge == edge and start_share <= share:
                    graph.add_edge(node, there, weight=cost + (share - start_share) * whole(edge))
            arrivals.append((there, edge, share, 0))
            back = network.edge_side[edge] ^ 1
            may_turn = waypoint is not later[-1] and trip.itinerary.vias[leg].stop
            if may_turn and roads.side_start[back] < roads.side_start[back + 1]:
                cost = weight["u_turns"] + weight["time_min"] * U_TURN_SECONDS / 60
                arrivals.append((there, int(roads.side_start[back]), 1 - share, cost))
        starts = arrivals
    try:
        return nx.dijkstra_path_length(graph, "start", "end")
    except nx.NetworkXNoPath, nx.NodeNotFound:
        return np.inf
