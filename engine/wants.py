"""The twelve ways in which a driver can ask for a different route."""

from enum import StrEnum

from engine.features import CLASSES, HIGHWAY, TURNS, Feature, Vector, ones_at
from engine.priors import turn_across


class Want(StrEnum):
    FASTER = "faster"
    SHORTER = "shorter"
    FEWER_TURNS = "fewer_turns"
    FEWER_LEFT_TURNS = "fewer_left_turns"
    FEWER_RIGHT_TURNS = "fewer_right_turns"
    FEWER_INTERSECTIONS = "fewer_intersections"
    FEWER_SIGNALS = "fewer_signals"
    LESS_HIGHWAY = "less_highway"
    MORE_HIGHWAY = "more_highway"
    LESS_TOLL = "less_toll"
    LESS_UNPAVED = "less_unpaved"
    LESS_FERRY = "less_ferry"

    def measure(self, drives_on_left: bool) -> Vector:
        """Times a route's features, it is lower for a route that is better in this respect."""
        if self is Want.MORE_HIGHWAY:
            return -ones_at(*HIGHWAY)
        if _FEATURES[self] == (turn_across(drives_on_left),):
            return self.push()
        return ones_at(*_FEATURES[self])

    def push(self) -> Vector:
        """The weights to raise. A U-turn is never the way to save a turn."""
        is_one_turn = self in (Want.FEWER_LEFT_TURNS, Want.FEWER_RIGHT_TURNS)
        return ones_at(*_FEATURES[self], *[Feature.U_TURNS] * is_one_turn)

    def noticeable_gain(self, measured: float) -> float:
        """How much lower than `measured` the measure must get."""
        if self in (Want.FASTER, Want.SHORTER):
            return max(0.02 * measured, 1e-6)
        if _FEATURES[self][0] in TURNS:
            return 1
        return max(0.1 * abs(measured), 0.1 if self is Want.MORE_HIGHWAY else 1e-6)


_FEATURES = {
    Want.FASTER: (Feature.TIME_MIN,),
    Want.SHORTER: (Feature.DISTANCE_KM,),
    Want.FEWER_TURNS: TURNS,
    Want.FEWER_LEFT_TURNS: (Feature.LEFT_TURNS,),
    Want.FEWER_RIGHT_TURNS: (Feature.RIGHT_TURNS,),
    Want.FEWER_INTERSECTIONS: (Feature.INTERSECTIONS,),
    Want.FEWER_SIGNALS: (Feature.SIGNALS,),
    Want.LESS_HIGHWAY: HIGHWAY,
    # No weight may be negative, so every other road gets dearer.
    Want.MORE_HIGHWAY: (*(key for key in CLASSES if key not in HIGHWAY), Feature.FERRY_KM),
    Want.LESS_TOLL: (Feature.TOLL_KM,),
    Want.LESS_UNPAVED: (Feature.UNPAVED_KM,),
    Want.LESS_FERRY: (Feature.FERRY_KM,),
}
