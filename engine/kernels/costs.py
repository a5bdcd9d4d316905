"""What an edge and a turn cost a search."""

from engine.kernels.layout import Limits, Prices
from maps.graph import Network, Turn
from maps.jit import inner


@inner
def edge_cost(network: Network, prices: Prices, limits: Limits, edge: int) -> float:
    per_km = prices.per_km[network.edge_kind[edge]]
    if len(limits.segment_mark):
        per_km += limits.mark_per_km[limits.segment_mark[network.edge_side[edge] >> 1]]
    cost: float = network.edge_min[edge] * prices.per_minute[0] + network.edge_km[edge] * per_km
    return cost


@inner
def turn_cost(
    network: Network, prices: Prices, limits: Limits, zones: tuple[int, int], edge: int, turn: int
) -> float:
    """Ends-only roads may be left in the zone of the start, and entered in that of the end."""
    cost: float = network.delay_min[network.turn_delay[turn]] * prices.per_minute[0]
    cost += float(prices.per_turn[network.turn_kind[turn] & Turn.COUNTED.value])
    onto = network.turn_to[turn]
    leaves = limits.is_ends_only[network.edge_access[edge]]
    if leaves != limits.is_ends_only[network.edge_access[onto]]:
        zone = network.segment_zone[network.edge_side[edge if leaves else onto] >> 1]
        if zone != (zones[0] if leaves else zones[1]):
            cost += limits.trespass
    return cost
