"""The likeliest path behind a run of fixes.

A state is a spot on an edge near a fix. Costs are negative log-likelihoods, in metres of driving.
A move's cost is a sum over its edges and turns, so one search from all the earlier states at once
is a whole step of Viterbi's algorithm.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple, cast

import numpy as np

from maps.arrays import Bools, Floats, Ints
from maps.graph import Network, Turn
from maps.jit import inner, kernel

MOST_SKIPPED = 6  # fixes in a row
_NO_TURN = -1
_BACKWARD_JITTER_KM = 0.03
# Half length and half time, which at 36 km/h come to the same.
_PER_KM, _PER_MINUTE = 500.0, 300.0
_U_TURN = 100.0
_ENTERING_ENDS_ONLY = 150.0
# A heap's entries must all be of one type, and numba's own `int` leaves 32 bits as they are.
_wide = cast(Callable[[int], int], np.int64)


class States(NamedTuple):
    start: Ints  # fix f has states start[f]:start[f + 1]
    edge: Ints
    share: Floats
    misfit: Floats  # the cost of the gap between it and its fix
    opening: Floats  # the cost of starting the path here; infinite for most
    closing: Floats  # and of ending it


@kernel
def likeliest_path(
    network: Network, is_ends_only: Bools, states: States, reach: Floats, skip: float, marks: Ints
) -> tuple[int, int, Ints]:
    """The first and last states, and the turns between them; the states are -1 if there is none.

    `reach` is the most that a move to each fix may cost, and `skip` the cost of ignoring a fix.
    `marks` is scratch space, by edge: all zeros before and after.
    """
    # A path is known by its last turn and its link: the place in `trail` of the path before that
    # turn or, with no turn so far, -1 - its first state.
    trail = [(0, 0)]
    costs = states.opening.copy()
    links, turns = -1 - np.arange(len(costs)), np.full(len(costs), _NO_TURN)
    state_on, is_settled = marks[0], marks[1]  # the first counts from 1
    for fix in range(len(reach)):
        here = range(states.start[fix], states.start[fix + 1])
        for state in here:
            state_on[states.edge[state]] = state + 1

        heap = [(np.inf, 0, 0, 0)]
        best = limit = np.inf
        for earlier in range(max(fix - 1 - MOST_SKIPPED, 0), fix):
            for source in range(states.start[earlier], states.start[earlier + 1]):
                cost = costs[source] + skip * (fix - 1 - earlier)
                edge, share = _wide(states.edge[source]), states.share[source]
                if cost == np.inf:
                    continue
                limit = min(limit, cost + reach[earlier + 1 : fix + 1].sum())
                whole, state = _edge_cost(network, edge), state_on[edge] - 1
                heappush(heap, (cost + (1 - share) * whole, edge, links[source], turns[source]))
                if state >= 0:
                    ahead = states.share[state] - share
                    cost += abs(ahead) * whole
                    if ahead * network.edge_km[edge] > -_BACKWARD_JITTER_KM and cost < costs[state]:
                        costs[state] = cost
                        links[state], turns[state] = links[source], turns[source]
                        best = min(best, cost + states.misfit[state])

        settled = []
        while heap[0][0] < min(limit, best + 2 * skip):
            cost, edge, link, last_turn = heappop(heap)
            if is_settled[edge]:
                continue
            is_settled[edge] = True
            settled.append(edge)
            if last_turn != _NO_TURN:
                trail.append((link, last_turn))
                link = len(trail) - 1
            for turn in range(network.turn_start[edge], network.turn_start[edge + 1]):
                onto = _wide(network.turn_to[turn])
                entered = cost + _turn_cost(network, is_ends_only, edge, turn)
                whole, state = _edge_cost(network, onto), state_on[onto] - 1
                heappush(heap, (entered + whole, onto, link, _wide(turn)))
                if state >= 0 and entered + states.share[state] * whole < costs[state]:
                    costs[state] = entered + states.share[state] * whole
                    links[state], turns[state] = link, turn
                    best = min(best, costs[state] + states.misfit[state])

        for edge in settled:
            is_settled[edge] = False
        for state in here:
            state_on[states.edge[state]] = 0
            costs[state] += states.misfit[state]

    last, least = -1, np.inf
    for state in range(len(costs)):
        if costs[state] + states.closing[state] < least:
            last, least = state, costs[state] + states.closing[state]
    link, turn = links[last], turns[last]
    path, length = np.empty(len(trail), np.int32), 0
    while turn != _NO_TURN:
        path[length], length = turn, length + 1
        link, turn = trail[link] if link >= 0 else (link, _NO_TURN)
    return -1 - link, last, path[:length]


@inner
def _edge_cost(network: Network, edge: int) -> float:
    cost: float = _PER_KM * network.edge_km[edge] + _PER_MINUTE * network.edge_min[edge]
    return cost


@inner
def _turn_cost(network: Network, is_ends_only: Bools, edge: int, turn: int) -> float:
    cost: float = _PER_MINUTE * network.delay_min[network.turn_delay[turn]]
    if network.turn_kind[turn] & Turn.U.value:
        cost += _U_TURN
    access = network.edge_access
    if is_ends_only[access[network.turn_to[turn]]] and not is_ends_only[access[edge]]:
        cost += _ENTERING_ENDS_ONLY
    return cost
