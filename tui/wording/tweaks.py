"""What a tweak gained and what it cost."""

from engine.features import Vector
from tui.wording import respects
from tui.wording.language import listed
from tui.wording.respects import NOTABLE, RESPECTS, SHOWN, amounts
from tui.wording.units import Units

# By the value of each Want: what it improves, and what is true of a route that meets it.
_WANTS = {
    "faster": (respects.TIME, "is faster"),
    "shorter": (respects.DISTANCE, "is shorter"),
    "fewer_turns": (respects.ALL_TURNS, "has fewer turns"),
    "fewer_left_turns": (respects.LEFT_TURNS, "has fewer left turns"),
    "fewer_right_turns": (respects.RIGHT_TURNS, "has fewer right turns"),
    "fewer_intersections": (respects.INTERSECTIONS, "has fewer intersections"),
    "fewer_signals": (respects.SIGNALS, "has fewer signals"),
    "less_highway": (respects.HIGHWAYS, "has less highway"),
    "more_highway": (respects.HIGHWAYS, "has more highway"),
    "less_toll": (respects.TOLLS, "has less toll road"),
    "less_unpaved": (respects.UNPAVED, "has less unpaved road"),
    "less_ferry": (respects.FERRIES, "has less ferry"),
}
_MOST_COSTS = 3
_LEAST_WORTH_SAYING = 0.25  # of a notable difference


def want_name(want: str) -> str:
    """For a menu: `fewer turns`."""
    return _WANTS[want][1].partition(" ")[2]


def improved(want: str, changes: Vector) -> int:
    """Which of RESPECTS a tweak improved, given how each changed."""
    wanted = RESPECTS.index(_WANTS[want][0])
    # A U-turn counts as a turn across traffic, so shedding one can be the whole gain.
    if changes[wanted] >= 0 and RESPECTS[wanted] in (respects.LEFT_TURNS, respects.RIGHT_TURNS):
        return RESPECTS.index(respects.U_TURNS)
    return wanted


def tweak_outcome(
    want: str, new_id: str, new: Vector, old_id: str, old: Vector, units: Units
) -> str:
    """`E against A: 3 fewer turns, but 50 s slower and 400 m longer.`"""
    changes = amounts(new - old)
    wanted = improved(want, changes)
    sizes = changes / NOTABLE
    # Turns are told once: all together, unless the tweak was about one kind.
    kinds = (respects.LEFT_TURNS, respects.RIGHT_TURNS, respects.U_TURNS)
    untold = (respects.ALL_TURNS,) if RESPECTS[wanted] in kinds else kinds
    others = [i for i in range(SHOWN) if i != wanted and RESPECTS[i] not in untold]
    gains = [wanted, *(i for i in others if i < 2 and sizes[i] <= -_LEAST_WORTH_SAYING)]
    costs = [i for i in others if sizes[i] >= _LEAST_WORTH_SAYING]
    # Time first, since it is what every driver asks about.
    costs.sort(key=lambda i: (RESPECTS[i] is not respects.TIME, -sizes[i]))

    def told(indices: list[int]) -> str:
        return listed([RESPECTS[i].change(changes[i], units) for i in indices])

    price = f", but {told(costs[:_MOST_COSTS])}" if costs else ""
    return f"{new_id} against {old_id}: {told(gains)}{price}."


def no_better_route(want: str, route_id: str, features: Vector) -> str:
    respect, claim = _WANTS[want]
    if want != "more_highway" and not features[list(respect.features)].any():
        return f"{route_id} already has {respect.none}."
    return (
        f"No sensible route {claim.replace(' ', ' noticeably ', 1)} than {route_id} "
        "(within twice the fastest time plus 5 minutes)."
    )
