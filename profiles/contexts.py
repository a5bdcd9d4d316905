"""Finding out whether a driver has different tastes at different times, or on longer trips."""

from collections.abc import Sequence

import numpy as np

from profiles.learning.choice import Choice
from profiles.learning.crowd import chances_for_strangers, log_mean_exp, sift
from profiles.learning.prior import Prior
from profiles.outlook import GENERAL
from profiles.recall import Memory, worth_keeping
from profiles.records import Situation

_WEEKDAYS, _WEEKEND = (0, 1, 2, 3, 4), (5, 6)
_MORNING, _AFTERNOON = tuple(range(5, 12)), tuple(range(12, 17))
_EVENING, _NIGHT = tuple(range(17, 22)), (22, 23, 0, 1, 2, 3, 4)
_LENGTHS_KM = (2, 5, 10, 25, 60)

# Of two that divide a driver's choices much alike, the earlier is used; or one they have named.
SITUATIONS = (
    Situation("weekends", _WEEKEND),
    Situation("weekday mornings", _WEEKDAYS, _MORNING),
    Situation("weekday afternoons", _WEEKDAYS, _AFTERNOON),
    Situation("weekday evenings", _WEEKDAYS, _EVENING),
    Situation("rush hours", _WEEKDAYS, (6, 7, 8, 9, 16, 17, 18)),
    Situation("weekdays", _WEEKDAYS),
    Situation("Saturdays", (5,)),
    Situation("Sundays", (6,)),
    Situation("mornings", hours=_MORNING),
    Situation("afternoons", hours=_AFTERNOON),
    Situation("evenings", hours=_EVENING),
    Situation("nights", hours=_NIGHT),
    Situation("evenings and nights", hours=(*_EVENING, *_NIGHT)),
    Situation("daytime", hours=(*_MORNING, *_AFTERNOON)),
    *(Situation("short trips", max_km=km) for km in _LENGTHS_KM),
    *(Situation("long trips", min_km=km) for km in reversed(_LENGTHS_KM)),
)
OTHER_TRIPS = Situation("other trips")

MAX_CONTEXTS = 4
_LEAST_CHOICES = 5
_LATEST = 120
_REVIEWED_EACH_TIME, _REVIEWED_EVERY = 50, 10
# The log of how much better a split must foresee the choices: roughly at first, then in earnest.
_WORTH_A_LOOK = 2.0
_CONVINCING = 4.5
_MUCH_ALIKE = 0.5


def since_last_review(choices: int) -> int:
    """Contexts are reviewed at each choice at first, and then, as that is slow, at every tenth."""
    return 0 if choices <= _REVIEWED_EACH_TIME else choices % _REVIEWED_EVERY


def divide(memories: Sequence[Memory], prior: Prior) -> list[Situation]:
    """The driver's contexts, in order of precedence; none if one model does as well."""
    found: list[Situation] = []
    rest, candidates = list(memories), list(SITUATIONS)
    while len(found) < MAX_CONTEXTS - 1 and (split := _best_split(rest, candidates, prior)):
        found.append(split)
        candidates = [each for each in candidates if each.name != split.name]
        rest = [memory for memory in rest if not _belongs(memory, split)]
    if not found:
        return []
    # The rest are named too, if some situation covers just them.
    left = set(rest)
    fitting = (
        each for each in candidates if all(_belongs(m, each) == (m in left) for m in memories)
    )
    return [*found, next(fitting, OTHER_TRIPS)]


def members(
    situations: Sequence[Situation], memories: Sequence[Memory]
) -> dict[Situation, list[Memory]]:
    """Each choice under the first situation that it belongs to."""
    groups: dict[Situation, list[Memory]] = {}
    for situation in situations:
        groups[situation] = [memory for memory in memories if _belongs(memory, situation)]
        memories = [memory for memory in memories if not _belongs(memory, situation)]
    return groups


def _belongs(memory: Memory, situation: Situation) -> bool:
    decision = memory.decision
    if decision.filed_under not in ("", GENERAL):
        return situation.name in (decision.filed_under, OTHER_TRIPS.name)
    return situation.covers(decision.depart, memory.span_km if situation.goes_by_length else None)


def _best_split(
    memories: list[Memory], candidates: list[Situation], prior: Prior
) -> Situation | None:
    """Each choice is held out and foreseen from the earlier ones: of its own side, or of both."""
    kept = worth_keeping(memories, _LATEST, apart_by_time=True)
    if len(kept) < 2 * _LEAST_CHOICES:
        return None
    choices = list(kept.values())
    inside = np.array([[_belongs(memory, each) for memory in kept] for each in candidates])
    sizes = inside.sum(axis=1)
    possible = np.minimum(sizes, len(kept) - sizes) >= _LEAST_CHOICES
    if not possible.any():
        return None
    trust = np.array([choice.trust for choice in choices], np.float32)
    scores = np.log(chances_for_strangers(choices, prior))
    together, within = (np.asarray(heed @ scores) for heed in (trust, inside * trust))
    gains = log_mean_exp(within) + log_mean_exp(together - within) - log_mean_exp(together)
    asked_for = {memory.decision.filed_under for memory in kept}
    merits = gains + _CONVINCING * np.array([each.name in asked_for for each in candidates])
    best = int(np.argmax(possible & (merits > merits[possible].max() - _MUCH_ALIKE)))
    if gains[best] < _WORTH_A_LOOK or _gain(choices, inside[best].tolist(), prior) < _CONVINCING:
        return None
    return candidates[best]


def _gain(choices: list[Choice], inside: list[bool], prior: Prior) -> float:
    sides = (
        [c for c, i in zip(choices, inside, strict=True) if i is side] for side in (True, False)
    )
    return sum(sift(side, prior).log_evidence for side in sides) - sift(choices, prior).log_evidence
