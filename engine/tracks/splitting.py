"""Cut a track into the stretches in which it was on the move, without its wild fixes."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.tracks.track import Track
from maps.arrays import Bools
from maps.geometry import distances_m

_FASTEST_M_S = 70.0
_JITTER_M = 100.0
_LONGEST_STEP_M = 5000.0
_LONGEST_GAP_S = 180.0
_MOST_WILD_FIXES = 5  # in a row

# Speeds are taken over a minute, so that a parked car's wandering fixes add up to nothing.
_WINDOW_S = 60.0
_WALKING_KM_H = 9.0
_SHORTEST_STOP_S = 130.0  # a halt of some three minutes, less what the window blurs
_SLOWEST_CAR_KM_H = 18.0  # in its best minute
_NOT_BY_CAR = ("walk", "hik", "run", "jog", "foot", "bik", "cycl", "ride", "ski")


def stretches(track: Track) -> list[Track]:
    """What lies between jumps, gaps, stops and spells on foot."""
    track = _without_wild_fixes(track)
    is_break = _is_jump(track) | (np.diff(track.seconds) > _LONGEST_GAP_S)
    parts = [_unwrapped(track[first:last]) for first, last in _runs(is_break) if last > first + 1]
    return [each for part in parts for each in _between_stops(part) if len(each) > 1]


def is_by_car(track: Track) -> bool:
    """As far as its speed and its recorder's label tell."""
    activity = track.activity.casefold()
    if "motor" not in activity and any(word in activity for word in _NOT_BY_CAR):
        return False
    return not track.is_timed or not _is_slower(track, _SLOWEST_CAR_KM_H).all()


def _without_wild_fixes(track: Track) -> Track:
    runs = _runs(_is_jump(track))
    sizes = np.array([last - first for first, last in runs])
    return track[np.repeat(sizes >= min(_MOST_WILD_FIXES + 1, sizes.max()), sizes)]


def _is_jump(track: Track) -> Bools:
    reach = np.fmin(_JITTER_M + _FASTEST_M_S * np.diff(track.seconds), _LONGEST_STEP_M)
    is_jump: Bools = track.steps_m > reach
    return is_jump


def _between_stops(track: Track) -> list[Track]:
    if not track.is_timed:
        return [track]
    is_slow = _is_slower(track, _WALKING_KM_H)
    parts, start = [], 0
    for first, last in _runs(is_slow[1:] != is_slow[:-1]):
        if is_slow[first] and track.seconds[last - 1] - track.seconds[first] >= _SHORTEST_STOP_S:
            parts.append(track[start : first + 1])
            start = last - 1
    return [*parts, track[start:]]


def _is_slower(track: Track, km_h: float) -> Bools:
    before, after = (
        (track.seconds + shift).clip(*track.seconds[[0, -1]])
        for shift in (-_WINDOW_S / 2, _WINDOW_S / 2)
    )
    moved_m = distances_m(track.at(before), track.at(after))
    is_slower: Bools = moved_m < km_h / 3.6 * (after - before)
    return is_slower


def _runs(is_break: Bools) -> list[tuple[int, int]]:
    """The ranges of fixes between the steps that are breaks."""
    return list(pairwise([0, *(np.flatnonzero(is_break) + 1).tolist(), len(is_break) + 1]))


def _unwrapped(track: Track) -> Track:
    lon, lat = track.points.T
    return replace(track, points=np.column_stack([np.unwrap(lon, period=360), lat]))
