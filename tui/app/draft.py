"""A trip as it was typed, and keeping it for the next start in case the link drops."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from engine.itinerary import MAX_VIAS, Ban
from maps.errors import BadRequest
from maps.place import Place


class Entry(NamedTuple):
    text: str = ""
    stop: bool = True


@dataclass(frozen=True)
class Draft:
    entries: tuple[Entry, ...] = (Entry(), Entry())  # start, vias, end
    depart: str = ""
    avoids: tuple[Place, ...] = ()
    bans: frozenset[Ban] = frozenset()

    @classmethod
    def through(cls, *places: str, depart: str = "") -> Self:
        return cls(tuple(map(Entry, places)), depart)

    @property
    def is_blank(self) -> bool:
        return not any(entry.text for entry in self.entries)

    @property
    def is_complete(self) -> bool:
        return bool(self.entries[0].text and self.entries[-1].text)

    def with_text(self, index: int, text: str) -> Self:
        return self._with(index, self.entries[index]._replace(text=text))

    def with_via(self, index: int, text: str = "") -> Self:
        if len(self.entries) - 2 >= MAX_VIAS:
            raise BadRequest(f"A trip can have at most {MAX_VIAS} stops.")
        return replace(self, entries=(*self.entries[:index], Entry(text), *self.entries[index:]))

    def with_stop_toggled(self, index: int) -> Self:
        return self._with(index, self.entries[index]._replace(stop=not self.entries[index].stop))

    def _with(self, index: int, entry: Entry) -> Self:
        entries = list(self.entries)
        entries[index] = entry
        return replace(self, entries=tuple(entries))

    def without(self, index: int) -> Self:
        return replace(self, entries=self.entries[:index] + self.entries[index + 1 :])

    def without_blank_vias(self) -> Self:
        start, *vias, end = self.entries
        return replace(self, entries=(start, *(via for via in vias if via.text), end))

    def swapped(self, one: int, other: int) -> Self:
        return self._with(one, self.entries[other])._with(other, self.entries[one])

    def reversed(self) -> Self:
        return replace(self, entries=self.entries[::-1])

    def document(self) -> dict[str, Any]:
        return {
            "places": [entry._asdict() for entry in self.entries],
            "depart": self.depart,
            "avoid": [[p.label, p.lat, p.lon, p.kind, p.town, p.street] for p in self.avoids],
            "ban": sorted(self.bans),
        }

    @classmethod
    def from_document(cls, stored: dict[str, Any]) -> Self:
        start, *vias, end = (Entry(str(p["text"]), bool(p["stop"])) for p in stored["places"])
        avoids = tuple(Place(*fields) for fields in stored["avoid"])
        return cls(
            (start, *vias, end), str(stored["depart"]), avoids, frozenset(map(Ban, stored["ban"]))
        )
