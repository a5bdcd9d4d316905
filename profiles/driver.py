"""A driver: what is known of them, and every way in which that changes. It needs no map."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from engine.features import Vector
from engine.itinerary import Avoid, Ban, Via
from maps.errors import BadRequest, NotFound
from maps.place import Place
from profiles import modelling
from profiles.names import checked_name, folded
from profiles.outlook import Occasion, Outlook, outlook
from profiles.recall import Recall
from profiles.records import Decision, Entry, Model, Settings, Tuning, Units
from profiles.store import Store
from profiles.tuning import check

DEFAULT_DRIVER = "default"
_RECENT_CHOICES = 200


@dataclass(frozen=True)
class Lesson:
    """What a choice, or undoing one, did to the weights in force."""

    before: Vector
    after: Vector
    choices: int  # that the driver has made, in all
    context: str = ""  # in force afterwards
    entry: Entry | None = None  # the choice stored or undone; None if nothing was learned
    new_contexts: tuple[str, ...] = ()  # automatic ones that this brought about


class RecentTrip(NamedTuple):
    start: Place
    end: Place
    vias: tuple[Via, ...]
    map: str


class State(NamedTuple):
    settings: Settings
    model: Model
    choices: int
    exists: bool


def driver_names() -> list[str]:
    return list(Store().drivers())


class Driver:
    """Reading always gives what is on disk now, and writes nothing. Any thread may call it."""

    def __init__(self, name: str = DEFAULT_DRIVER, store: Store | None = None) -> None:
        self.name = checked_name(name, "driver")
        self.store = store or Store()
        self._recall = Recall(self.store, self.name)
        self._read: tuple[object, State] | None = None

    @property
    def exists(self) -> bool:
        """A driver is created at the first write."""
        return self.state().exists

    @property
    def choices(self) -> int:
        return self.state().choices

    @property
    def settings(self) -> Settings:
        return self.state().settings

    @property
    def model(self) -> Model:
        return self.state().model

    @property
    def tuning(self) -> Tuning:
        return self.model.tuning

    def state(self) -> State:
        """The same object for as long as nothing has changed."""
        version, read = self.store.version(), self._read
        if read is None or read[0] != version:
            read = self._read = (version, self._load())
        return read[1]

    def contexts(self) -> list[str]:
        """The names of the automatic contexts, then of the named ones."""
        return list(self.model.contexts)

    def outlook(self, occasion: Occasion) -> Outlook:
        """The context in force on that occasion, and its weights."""
        return outlook(self.model, occasion)

    def crowd(self, model: Model, outlook: Outlook) -> Vector:
        """Imagined drivers, a row each, who might have made this driver's choices."""
        return modelling.crowd(model, outlook, self._recall)

    def history(self, limit: int | None = None) -> list[Entry]:
        """The choices, or the latest few, oldest first."""
        return self.store.entries(self.name, 1 if limit is None else self.choices - limit + 1)

    def recent_trips(self, limit: int = 10, map_name: str | None = None) -> list[RecentTrip]:
        """Different trips on which a route was chosen, newest first."""
        trips: dict[RecentTrip, None] = {}
        for entry in reversed(self.history(_RECENT_CHOICES)):
            decision = entry.decision
            if decision.source is None and map_name in (None, decision.map):
                start, *middle, end = decision.places
                vias = tuple(Via(p, i not in decision.passes) for i, p in enumerate(middle, 1))
                trips[RecentTrip(start, end, vias, decision.map)] = None
        return list(trips)[:limit]

    def learn(self, decision: Decision) -> Lesson:
        """Store a choice and learn from it. One whose source has been counted changes nothing."""
        occasion = Occasion.of(decision)
        with self._changing() as state:
            before = outlook(state.model, occasion)
            if decision.source is not None and self.has_learned_from(decision.source):
                return Lesson(before.weights, before.weights, state.choices, before.context)
            number = state.choices + 1
            model = modelling.with_choice(state.model, number, decision, self._recall)
            after = outlook(model, occasion)
            made = datetime.now(UTC).replace(microsecond=0)
            entry = Entry(number, made, decision, after.context, after.learned.weights)
            self.store.save(self.name, state.settings, model)
            self.store.append(self.name, [(entry, state.model)])
        known = [situation.name for situation, _ in state.model.automatic]
        found = tuple(each.name for each, _ in model.automatic if each.name not in known)
        return Lesson(before.weights, after.weights, number, after.context, entry, found)

    def has_learned_from(self, source: str) -> bool:
        return self.store.has_source(self.name, source)

    def undo(self, occasion: Occasion) -> Lesson:
        """Take back the last choice. The lesson gives the weights in force on the occasion."""
        nothing = BadRequest(f"{self.name} has made no choice that could be undone.")
        if not self.choices:
            raise nothing
        with self._changing() as state:
            if not state.choices:
                raise nothing
            (entry,) = self.store.entries(self.name, state.choices)
            (model,) = self.store.models_before(self.name, state.choices)
            self.store.delete_from(self.name, state.choices)
            if model.tuning != state.model.tuning:
                model = modelling.relearned(state.model.tuning, self._recall)
            self.store.save(self.name, state.settings, model)
        before, after = (outlook(each, occasion) for each in (state.model, model))
        return Lesson(before.weights, after.weights, state.choices - 1, after.context, entry)

    def tune(self, change: Callable[[Tuning], Tuning]) -> None:
        """Change how the driver is learned (see profiles.tuning), and learn them again."""
        check(change(self.tuning))  # so that a refusal creates no file
        with self._changing() as state:
            tuning = change(state.model.tuning)
            check(tuning)
            self.store.save(self.name, state.settings, modelling.relearned(tuning, self._recall))

    def set_units(self, units: Units | None) -> None:
        self._set(lambda settings: replace(settings, units=units))

    def save_place(self, name: str, place: Place) -> None:
        name = checked_name(name, "saved place")
        self._set(lambda old: replace(old, places={**_without(old.places, name), name: place}))

    def remove_place(self, name: str) -> None:
        places = self.settings.places
        if _without(places, name) == places:
            raise NotFound(f"{self.name} has no saved place called {name!r}.")
        self._set(lambda old: replace(old, places=_without(old.places, name)))

    def add_avoid(self, avoid: Avoid) -> None:
        self._set(lambda old: replace(old, avoids=tuple(dict.fromkeys((*old.avoids, avoid)))))

    def remove_avoid(self, avoid: Avoid) -> None:
        self._set(lambda old: replace(old, avoids=tuple(a for a in old.avoids if a != avoid)))

    def add_bans(self, bans: Sequence[Ban]) -> None:
        self._set(lambda old: replace(old, bans=tuple(sorted({*old.bans, *bans}))))

    def remove_bans(self, bans: Sequence[Ban]) -> None:
        self._set(lambda old: replace(old, bans=tuple(b for b in old.bans if b not in bans)))

    def _set(self, change: Callable[[Settings], Settings]) -> None:
        with self._changing() as state:
            self.store.save(self.name, change(state.settings), state.model)

    @contextmanager
    def _changing(self) -> Iterator[State]:
        with self.store.writing():
            yield self._load()

    def _load(self) -> State:
        stored = self.store.load(self.name)
        return State(*stored, True) if stored else State(Settings(), Model(), 0, False)


def _without(places: dict[str, Place], name: str) -> dict[str, Place]:
    return {saved: place for saved, place in places.items() if folded(saved) != folded(name)}
