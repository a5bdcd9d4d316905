"""Find places on one map."""

from dataclasses import replace
from pathlib import Path

from maps.errors import Ambiguous, BadRequest, NotFound
from maps.geometry import Bounds, wrapped
from maps.place import Place
from maps.places import labels
from maps.places.coordinates import PLAIN_PAIR, Point, apart_m, check_point, read_pair, written
from maps.places.links import is_link, read_link
from maps.places.search.ranking import Search, rivals_of_first
from maps.places.search.spelling import Speller
from maps.places.store import Store
from maps.text import printable

LONGEST_TEXT = 2000
_MOST_CANDIDATES = 40
_EXAMPLES = 6


class PlaceIndex:
    """Usable from any thread."""

    def __init__(self, file: Path, bounds: Bounds) -> None:
        self._store = Store(file, bounds)
        self._speller = Speller(self._store)
        self._bounds = bounds

    def find(self, text: str, limit: int = 10) -> list[Place]:
        """What the text may mean, best first."""
        query = self._read(text)
        if isinstance(query, Place):
            return [query][:limit]
        exact, ranked = Search(self._store, query, limit).run(self._speller)
        if exact:
            ranked = [exact, *(it for it in ranked if it.identity != exact.identity)]
        places = [candidate.place(self._store) for candidate in ranked[:limit]]
        return places or [*filter(None, [self._pinned(query)])][:limit]

    def resolve(self, text: str) -> Place:
        """The one place that the text means."""
        if len(text) <= LONGEST_TEXT and (pair := PLAIN_PAIR.fullmatch(text)):
            lat, lon = float(pair[1]), float(pair[2])
            check_point(lat, lon, self._bounds)
            return Place(text, lat, lon)
        query = self._read(text)
        if isinstance(query, Place):
            return query
        if listed := self._store.labelled(query):
            return listed.place()
        exact, ranked = Search(self._store, query, 1).run(self._speller)
        if exact:
            return exact.place(self._store)
        if not ranked:
            if pinned := self._pinned(query):
                return pinned
            raise NotFound(f'Nothing on this map matches "{query}".')
        if rivals := rivals_of_first(ranked):
            candidates = [it.place(self._store) for it in [ranked[0], *rivals][:_MOST_CANDIDATES]]
            raise Ambiguous(f'"{query}" matches several places.', candidates=candidates)
        return ranked[0].place(self._store)

    def describe(self, lat: float, lon: float) -> Place:
        """That very point, labelled with the town that it is in or near."""
        lon = wrapped(lon)
        town = self._store.town_at(Point(lat, lon))
        label = f"Near {town}{labels.pin(lat, lon)}" if town else written(lat, lon, 6)
        return Place(label, lat, lon, town=town)

    def examples(self) -> list[Place]:
        """A few well-known places, spread over the busy part of the map."""
        known = self._store.best_known(3 * _EXAMPLES)
        chosen, rest = known[:1], known[1:]
        while rest and len(chosen) < _EXAMPLES:
            chosen.append(max(rest, key=lambda it: min(apart_m(it.point, c.point) for c in chosen)))
            rest.remove(chosen[-1])
        return [listed.place() for listed in chosen]

    def _read(self, text: str) -> Place | str:
        """The point that the text gives, or else the text to search for."""
        if len(text) > LONGEST_TEXT:
            raise BadRequest(f"A place can have at most {LONGEST_TEXT:,} characters.")
        text = " ".join(printable(text).split()).removesuffix(labels.GUESS)
        if not text:
            raise BadRequest("Give an address, a name or coordinates.")
        is_url = is_link(text) and not self._store.labelled(text)
        target = read_link(text) if is_url else read_pair(text) or text
        if isinstance(target, str):
            if pin := labels.taken_apart(target)[1]:
                check_point(*pin, self._bounds)
            return printable(target)
        check_point(*target, self._bounds)
        return Place(written(*target), *target)

    def _pinned(self, text: str) -> Place | None:
        """Any words followed by `(lat,lon)` are that point."""
        _, pin = labels.taken_apart(text)
        return pin and replace(self.describe(*pin), label=text)
