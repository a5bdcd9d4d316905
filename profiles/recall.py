"""Which of a driver's choices are learned from: a bounded number, however long the history."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import floor, log2

import numpy as np

from profiles.learning.choice import ROUNDING, Choice
from profiles.records import Decision
from profiles.store import Store
from profiles.tastes import TASTES, mirrored
from profiles.whereabouts import span_km

LOOK_BACK = 1500
LATEST = 80
_REPEATS_KEPT = 8
_REPEAT_FADING = 0.75  # so a trip, however often it is made, counts for under four
_KEPT_FOR_EACH_TASTE = 4
_TASTES = TASTES.tolist()
_SAME_SPOT = 0.1 / 111  # degrees, for each kilometre of a trip


class Memory:
    """A decision as the learner sees it."""

    def __init__(self, number: int, decision: Decision) -> None:
        self.number = number
        self.decision = decision

    @cached_property
    def choice(self) -> Choice:
        decision = self.decision
        routes, taken = decision.routes, decision.taken
        ordered = np.array([routes[taken], *routes[:taken], *routes[taken + 1 :]])
        ordered = mirrored(ordered, decision.drives_on_left)
        return Choice(ordered[0], ordered[1:], suggested=taken == 0 and bool(decision.ids))

    @cached_property
    def tastes(self) -> set[int]:
        """Those in which its routes differed."""
        columns = zip(*self.decision.routes, strict=True)
        return {t for t, c in zip(_TASTES, columns, strict=True) if max(c) - min(c) >= ROUNDING}

    @cached_property
    def span_km(self) -> float:
        return span_km(self.decision.places)

    @cached_property
    def trip(self) -> tuple[int, ...]:
        """The same for trips between much the same places."""
        scale = floor(log2(self.span_km + 0.01))
        cell = _SAME_SPOT * 2**scale
        return scale, *(round(x / cell) for p in self.decision.places for x in (p.lat, p.lon))


class Recall:
    """A driver's stored decisions. Each is read from disk once."""

    def __init__(self, store: Store, driver: str) -> None:
        self._store = store
        self._driver = driver
        self._known: dict[int, Memory] = {}
        self._opening = store.openings

    def memories(
        self, context: str = "", before: int | None = None, newest: Memory | None = None
    ) -> list[Memory]:
        """The latest in a named context, or in none, ending with one not yet stored."""
        store = self._store
        with store.reading():
            if self._opening != store.openings:
                self._known, self._opening = {}, store.openings
            ids = store.latest_ids(self._driver, context, LOOK_BACK - bool(newest), before)
            unread = store.entries_by_id([each for each in ids if each not in self._known])
            self._known |= {key: Memory(e.number, e.decision) for key, e in unread.items()}
            return [self._known[each] for each in ids] + ([newest] if newest else [])

    def choices_by_context(self) -> dict[str, int]:
        return self._store.choices_by_context(self._driver)


def worth_keeping(
    memories: Sequence[Memory], latest: int = LATEST, apart_by_time: bool = False
) -> dict[Memory, Choice]:
    """The latest choices, with repeats of one trip played down; oldest first.

    A few older ones stay if they are the last word on something rare, such as ferries.
    With `apart_by_time`, a trip in another part of the day or of the week is no repeat.
    """
    kept: dict[Memory, Choice] = {}
    repeats: Counter[tuple[int, ...]] = Counter()
    told: Counter[int] = Counter()
    settled: set[int] = set()
    for memory in reversed(memories):
        if len(memory.decision.routes) < 2:
            continue
        if len(kept) >= latest and memory.tastes <= settled:
            continue
        trip, depart = memory.trip, memory.decision.depart
        if apart_by_time:
            trip = (*trip, depart.weekday() > 4, depart.hour // 6)
        later = repeats[trip]
        if later < _REPEATS_KEPT:
            kept[memory] = memory.choice._replace(trust=_REPEAT_FADING**later)
            repeats[trip] += 1
            told.update(memory.tastes)
            settled = {taste for taste, times in told.items() if times >= _KEPT_FOR_EACH_TASTE}
    times = Counter(choice.taken.tobytes() for choice in kept.values())
    return {
        memory: choice._replace(times_taken=times[choice.taken.tobytes()])
        for memory, choice in reversed(kept.items())
    }
