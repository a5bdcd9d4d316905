"""House numbers, as they are mapped and as they are typed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from maps.places.lexicon import joined
from maps.places.words import Word, punctuated_words

_MARKERS = frozenset({"no", "nr", "n", "num", "number", "numero", "д", "дом", "вл"})
_TRAILING_MARKERS = frozenset({"号", "號", "番"})
_UNIT_MARKERS = frozenset(
    {"apt", "apartment", "apto", "appt", "unit", "suite", "ste", "flat", "floor", "fl", "room"}
    | {"whg", "wohnung", "etage", "andar", "кв", "квартира", "офис"}
)
_BUILDING_PARTS = {"строение": "с", "стр": "с", "корпус": "к", "корп": "к", "с": "с", "к": "к"}
# Mappers and drivers mix these Cyrillic letters with the Latin ones that they look like.
_LOOKALIKES = str.maketrans("аск", "ack")
_LETTER = r"[^\W\d]"
# Matched against words joined by their punctuation, or else by a space.
_NUMBER = re.compile(
    rf"{_LETTER}?(\d{{1,6}})"
    rf"(?:[ /-]?(?:bis|ter|quater|{_LETTER}(?!{_LETTER}))"  # 12bis, 19 B
    rf"|(?<={_LETTER}) ?\d{{1,3}}"  # 4 с3
    rf"|[/-]\d{{1,5}}(?!\d)|[,;]\d{{1,4}}(?!\d)| \d/\d)*"  # 20-24, 53,55, 1622 1/2
)
_RANGE = re.compile(r"(\d+)\w?-(\d+)\w?")
_LETTER_RANGE = re.compile(r"(\d+) ?([a-z])-(?:\1)?([a-z])")
_WIDEST_RANGE = 100


class Number(NamedTuple):
    text: str
    base: int  # 12 for `12a`, `12 1/2` and `12-16`
    key: str  # the same however the number is spaced and punctuated


def _spelled(words: Sequence[Word]) -> str:
    return words[0].text + "".join((word.after[:1] or " ") + word.text for word in words[1:])


def _key(text: str) -> str:
    return joined(re.findall(r"\d+|[^\W\d]+", text)).lstrip("0").translate(_LOOKALIKES)


def _bare(words: Sequence[Word]) -> str:
    """The words as one text, without `No.` and the like."""
    if len(words) > 1 and words[0].text in _MARKERS:
        words = words[1:]
    if len(words) > 1 and words[-1].text in _TRAILING_MARKERS:
        words = words[:-1]
    text = re.sub(r"^n[or](?=\d)", "", _spelled(words))
    return re.sub(rf",?({'|'.join(_BUILDING_PARTS)})", lambda part: _BUILDING_PARTS[part[1]], text)


def typed_number(words: Sequence[Word]) -> Number | None:
    """The house number that these words make up, if they do."""
    text = _bare(words)
    match = _NUMBER.fullmatch(text)
    return Number(text, int(match[1]), _key(text)) if match else None


@lru_cache(maxsize=1 << 14)
def mapped_numbers(text: str) -> tuple[Number, ...]:
    """The number as mapped, then each that it lists or spans. Empty if it is no number."""
    words = punctuated_words(text)
    whole = typed_number(words) if words else None
    pieces = re.split("[;,]", _bare(words)) if words else []
    listed = [
        number
        for piece in pieces
        for member in (piece, *_spanned(piece))
        if (number := typed_number(punctuated_words(member)))
    ]
    if whole is None and len(listed) >= len(pieces) > 1:  # a list too long to be typed whole
        whole = listed[0]
    return tuple({number.key: number for number in (whole, *listed)}.values()) if whole else ()


def _spanned(text: str) -> list[str]:
    if letters := _LETTER_RANGE.fullmatch(text):
        return [letters[1] + chr(code) for code in range(ord(letters[2]), ord(letters[3]) + 1)]
    # `111/113` is two neighbours, where `13/12` and `60/2` are one number each.
    if (pair := re.fullmatch(r"(\d+)/(\d+)", text)) and 0 < int(pair[2]) - int(pair[1]) <= 4:
        return [pair[1], pair[2]]
    if not (span := _RANGE.fullmatch(text)):
        return []
    first, last = int(span[1]), int(span[2])
    if not 0 <= last - first <= _WIDEST_RANGE:
        return []
    between = range(first, last + 1, 1 if (last - first) % 2 else 2)
    return [*text.split("-"), *map(str, between)]


def without_unit(words: Sequence[Word]) -> list[Word]:
    """The words without `Apt 4`, `Suite B` or a `#4` that follows the house number."""
    kept: list[Word] = []
    for word in words:
        is_unit = bool(re.fullmatch(r"\w?\d{1,4}\w?|[a-z]", word.text))
        if is_unit and kept and kept[-1].text in _UNIT_MARKERS:
            kept.pop()
        elif not (is_unit and "#" in word.after and any(typed_number([other]) for other in kept)):
            kept.append(word)
    return kept
