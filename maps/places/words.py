"""Text cut into words, folded so that what is typed and what is mapped compare equal."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

# Letters that people also spell with two. They stay in words, and `lexicon` reads them both ways.
TWO_WAY_LETTERS = {
    "ä": ("a", "ae"), "ö": ("o", "oe"), "ü": ("u", "ue"), "ø": ("o", "oe"), "å": ("a", "aa"),
    "đ": ("d", "dj"),
}  # fmt: skip

# Thai, Lao, Burmese, Khmer, kana, Han and Hangul: each character is a word of its own.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\U00020000-\U0003ffff"
)
_UNSPACED_CHARACTER = re.compile(f"[{_UNSPACED}]")
_SEPARATORS = " ,;/#&@-"
_LETTER = f"[^{_UNSPACED}0-9{_SEPARATORS}]"
# `19b`, `45th` and `a4` are one word; `peterstrasse20` is two.
_WORD = re.compile(f"[{_UNSPACED}]|{_LETTER}{{3,}}|[^{_UNSPACED}{_SEPARATORS}]+")
_SCRIPTS_WITH_OPTIONAL_MARKS = ("LATIN", "GREEK", "ARABIC", "HEBREW", "COMBINING")


class _Folds(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __missing__(self, code: int) -> str:
        self[code] = folded = _fold_character(chr(code))
        return folded


def _fold_character(character: str) -> str:
    if character in _SEPARATORS or character in TWO_WAY_LETTERS:
        return character
    if character.isdecimal():
        return str(int(character))
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if name.startswith(_SCRIPTS_WITH_OPTIONAL_MARKS) and character.isalpha():
        character = unicodedata.normalize("NFD", character)[0]
        if name.startswith("LATIN") and not character.isascii():
            from anyascii import anyascii

            return "".join(filter(str.isalnum, anyascii(character).lower()))
    if category == "Cf" or (category == "Mn" and name.startswith(_SCRIPTS_WITH_OPTIONAL_MARKS)):
        return ""
    if category == "Pd":
        return "-"
    return character if category[0] in "LMN" else " "


_FOLDS = _Folds(str.maketrans({"ё": "е", "⁄": "/", "ʻ": " ", "ʼ": " ", "ـ": "", "、": ","}))
_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")


class Word(NamedTuple):
    text: str
    after: str  # the punctuation between it and the word before


def _fold(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _FRACTION.sub(" ", text))
    return text.casefold().translate(_FOLDS)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_fold(text)))


def punctuated_words(text: str) -> list[Word]:
    folded, words, end = _fold(text), [], 0
    for match in _WORD.finditer(folded):
        words.append(Word(match[0], folded[end : match.start()].replace(" ", "")))
        end = match.end()
    return words


def unspaced_pairs(words: Sequence[str]) -> list[str]:
    """Each two neighbouring characters, which is how substrings are looked up."""
    return [a + b for a, b in pairwise(words) if is_unspaced(a) and is_unspaced(b)]


def is_unspaced(word: str) -> bool:
    """Whether the word is one character of a script that is written without spaces."""
    return bool(_UNSPACED_CHARACTER.match(word))
