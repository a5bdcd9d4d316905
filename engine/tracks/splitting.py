"""Cut a track into the stretches in which it was on the move, without its wild fixes."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.tracks.skips import Skip, Skipped
from engine.tracks.track import Track
from maps.arrays import Bools
from maps.geometry import distances_m

MAX_DRIVE_KM = 2000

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
_SHORTEST_M = 200.0
_NOT_BY_CAR = re.compile("walk|hik|run|jog|foot|bik|cycl|ride|ski")
_BY_MOTOR = re.compile("motor|car|driv|taxi")


def stretches(track: Track) -> list[Track]:
    """What lies between jumps, gaps, stops and spells on foot; the whole track, if nothing does."""
    track = _unwrapped(_without_wild_fixes(track))
    is_break = _is_jump(track) | (np.diff(track.seconds) > _LONGEST_GAP_S)
    parts = [track[first:last] for first, last in _runs(is_break) if last > first + 1]
    moving = [each for part in parts for each in _between_stops(part) if _goes_somewhere(each)]
    return moving or [track]


def check_is_a_drive(track: Track) -> None:
    """As far as its size, its speed and its recorder's label tell. Raises Skipped."""
    activity = track.activity.casefold()
    if _NOT_BY_CAR.search(activity) and not _BY_MOTOR.search(activity):
        raise Skipped(Skip.NOT_BY_CAR, f"the file calls it {activity[:40]!r}")
    if not _goes_somewhere(track):
        raise Skipped(Skip.TOO_SHORT, "it is too short")
    if track.steps_m.sum() > 1000 * MAX_DRIVE_KM:
        raise Skipped(Skip.TOO_LONG, f"it runs past the limit of {MAX_DRIVE_KM:,} km with no stop")
    if track.is_timed and np.median(np.diff(track.seconds)) > _LONGEST_GAP_S:
        raise Skipped(Skip.TOO_SPARSE, "its points are too far apart in time")
    if track.is_timed and _is_slower(track, _SLOWEST_CAR_KM_H).all():
        raise Skipped(Skip.NOT_BY_CAR, "it is too slow for a car: a walk, perhaps")


def _goes_somewhere(track: Track) -> bool:
    return bool(distances_m(track.points[:1], track.points).max() >= _SHORTEST_M)


def _without_wild_fixes(track: Track) -> Track:
    runs = _runs(_is_jump(track))
    sizes = np.array([last - first for first, last in runs])
    track = track[np.repeat(sizes >= min(_MOST_WILD_FIXES + 1, sizes.max()), sizes)]
    # A wild fix may be within reach of one neighbour. A true jump outlasts the fixes at its ends.
    is_jump = _is_jump(track)
    is_suspect = np.append(is_jump, False) | np.append(False, is_jump)
    return track if is_suspect.all() else track[~is_suspect]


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
