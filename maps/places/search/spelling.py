"""Slips of the finger, corrected to words that the map has."""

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
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        found: list[tuple[int, str]] = []
        for length in range(len(word) - 2, len(word) + 3) if word.isalpha() else ():
            allowed = _edits_allowed(max(length, len(word)))
            if allowed >= max(1, abs(length - len(word))):
                matches = process.extract(
                    word,
                    self._vocabulary(length),
                    scorer=OSA.distance,
                    score_cutoff=allowed,
                    limit=_MOST_CORRECTIONS,
                )
                found += [(int(edits), other) for other, edits, _ in matches if edits]
        return {other: edits for edits, other in sorted(found)[:_MOST_CORRECTIONS]}
