"""Cutting simulated tracks into drives, and knowing a drive again."""

import numpy as np
import pytest

from engine.tracks.outline import Outline
from engine.tracks.skips import Skip, Skipped
from engine.tracks.splitting import check_is_a_drive, stretches
from engine.tracks.track import Track, nearest_on
from tests.drawn import positions
from tests.recordings import joined, noisy, recorded, untimed

SPOTS = positions(
    """
    A---B   E---F
        |   |
        C---D      G
    """,
    metres=200,
)
DAY = 24 * 3600


def line(letters):
    return np.array([SPOTS[letter] for letter in letters])


def phone(track, seed=0, wild_share=0.0):
    return noisy(track, 8, np.random.default_rng(seed), wild_share)


def later(track, seconds):
    return Track(track.points, track.seconds + seconds)


def ends(track):
    """For each stretch, the letters nearest to its first fix and its last."""

    def letter(point):
        return min(SPOTS, key=lambda each: np.hypot(*(point - SPOTS[each])))

    return [letter(part.points[0]) + letter(part.points[-1]) for part in stretches(track)]


@pytest.mark.parametrize("every_s", [1, 15])
@pytest.mark.parametrize(("seconds", "drives"), [(90, ["AF"]), (600, ["AD", "DF"])])
def test_a_long_stop_ends_a_drive_and_a_red_light_does_not(every_s, seconds, drives):
    assert ends(phone(recorded(line("ABCDEF"), every_s, halts=[(0.625, seconds)]))) == drives


@pytest.mark.parametrize(("seconds", "drives"), [(60, ["AF"]), (3600, ["AC", "DF"])])
def test_a_long_gap_ends_a_drive_and_a_tunnel_does_not(seconds, drives):
    first, second = recorded(line("ABC")), recorded(line("DEF"))
    second = later(second, first.seconds[-1] - first.seconds[0] + seconds)
    whole = Track(
        np.vstack([first.points, second.points]), np.append(first.seconds, second.seconds)
    )
    assert ends(whole) == drives


def test_a_jump_ends_a_drive():
    assert ends(joined(recorded(line("ABC")), recorded(line("FED")))) == ["AC", "FD"]


def test_the_walk_from_the_car_is_left_out():
    assert ends(phone(joined(recorded(line("ABCD")), recorded(line("DG"), km_h=5)))) == ["AD"]


@pytest.mark.parametrize("seed", range(5))
def test_wild_fixes_are_dropped_and_do_not_cut_the_drive(seed):
    track = phone(recorded(line("ABCDEF")), seed, wild_share=0.02)
    track.points[[0, 50, 51]] = 0
    (drive,) = stretches(track)
    assert len(drive) > 0.9 * len(track)
    assert nearest_on(line("ABCDEF"), drive.points)[0].max() < 200


@pytest.mark.parametrize(
    ("track", "code"),
    [
        (phone(recorded(line("ABC"), km_h=5)), Skip.NOT_BY_CAR),
        (phone(recorded(line("ABC"), km_h=12)), Skip.NOT_BY_CAR),
        (Track(line("ABC"), np.array([0, 60, 90.0]), "Cycling"), Skip.NOT_BY_CAR),
        (phone(recorded(line("AA"), halts=[(0, 900)])), Skip.TOO_SHORT),
        (recorded(line("AB"))[:1], Skip.TOO_SHORT),
        (Track(line("AG" * 500), np.full(1000, np.nan)), Skip.TOO_LONG),
        (Track(line("ACF"), np.array([0, 600, 1200.0])), Skip.TOO_SPARSE),
    ],
)
def test_what_is_no_drive_is_skipped_once(track, code):
    (part,) = stretches(track)
    with pytest.raises(Skipped) as raised:
        check_is_a_drive(part)
    assert raised.value.code is code


DRIVE = phone(recorded(line("ABCDEF"), halts=[(0.1, 40)]))
AGAIN = phone(recorded(line("ABCDEF"), halts=[(0.1, 40)]), seed=1)
COPIES = {
    "itself": DRIVE,
    "rounded": Track(DRIVE.points.round(4), DRIVE.seconds),
    "thinned": DRIVE[::30],
    "a part": DRIVE[100:160],
    "overlapping": joined(DRIVE[-60:], recorded(line("FG"))),
    "another phone in the car": AGAIN,
    "local time as UTC": later(DRIVE, 5.5 * 3600),
    "without times": untimed(DRIVE),
    "a thinned part without times": untimed(DRIVE[50:250:10]),
}
OTHERS = {
    "the next day": later(DRIVE, DAY),
    "an hour later": later(AGAIN, 3600),
    "the car behind": later(AGAIN, 15),
    "elsewhere at that time": recorded(line("GFE")),
    "what came next": later(recorded(line("FG")), len(DRIVE) - 1),
    "the way back, without times": untimed(recorded(line("FEDCBA"))),
    "another way, without times": untimed(recorded(line("ABEF"))),
}


@pytest.mark.parametrize("name", COPIES | OTHERS)
def test_a_drive_is_known_again_and_is_not_taken_for_another(name):
    one, other = Outline.of(DRIVE), Outline.of((COPIES | OTHERS)[name])
    assert one.repeats(other) == other.repeats(one) == (name in COPIES)
    assert len(one.track) < len(DRIVE) / 10
