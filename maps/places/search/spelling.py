"""Slips of the finger, corrected to words that the map has."""

from collections.abc import Iterator
from functools import cache, lru_cache

from maps.places.store import Store

_LETTERS_FOR_ONE_EDIT = 5
_LETTERS_FOR_TWO_EDITS = 9
_MOST_CORRECTIONS = 12


def _edits_allowed(length: int) -> int:
    return (length >= _LETTERS_FOR_ONE_EDIT) + (length >= _LETTERS_FOR_TWO_EDITS)


class Speller:
    def __init__(self, store: Store) -> None:
        self._vocabulary = cache(store.vocabulary)
        self.corrections = lru_cache(maxsize=1024)(self._corrections)

    def _corrections(self, word: str) -> dict[str, int]:
        """The nearest other words, each with its number of edits. A swap is one edit."""
        corrections: dict[str, int] = {}
        forms = {word, word.replace("ss", "s")} if word.isalpha() else ()
        for edits, other in sorted(found for form in forms for found in self._near(form)):
            if other != word and len(corrections) < _MOST_CORRECTIONS:
                corrections.setdefault(other, max(edits, 1))
        return corrections

    def _near(self, typed: str) -> Iterator[tuple[int, str]]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        for length in range(len(typed) - 2, len(typed) + 3):
            allowed = _edits_allowed(max(length, len(typed)))
            if allowed >= max(1, abs(length - len(typed))):
                forms, words = self._vocabulary(length)
                matches = process.extract(
                    typed, forms, scorer=OSA.distance, score_cutoff=allowed, limit=_MOST_CORRECTIONS
                )
                yield from ((int(edits), words[position]) for _, edits, position in matches)
