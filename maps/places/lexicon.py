"""What words in names mean: short forms, words that may be left out, and compounds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from maps.places.words import TWO_WAY_LETTERS, words_of

# Each entry is a word, then its short forms.
_STREET_TYPES = """
    street st str, road rd, avenue ave av, boulevard blvd bd boul bvd, lane ln, court ct, place pl,
    square sq, highway hwy, parkway pkwy pky, drive dr, way wy, terrace ter terr tce, close cl,
    crescent cres cr, circle cir, trail trl, alley aly, expressway expy, freeway fwy, plaza plz pza,
    turnpike tpke, gardens gdns, grove gr, parade pde, route rte rt,
    straße str, platz pl, weg, gasse, allee all, ring, damm, ufer, chaussee, straat str, laan ln,
    rua r, avenida av avda ave, praça pç pça pr, travessa tv trav, largo lg lgo, alameda al,
    estrada estr est, calçada cç, rotunda rot, viela, beco, rodovia rod,
    rue r, chemin ch che chem, impasse imp, quai, cours crs, passage pass, faubourg fbg,
    calle c cl, carrer c, paseo po pso, carretera ctra, camino cno, via v, viale vle, piazza pza,
    corso cso, triq, ulica ul, aleja al,
    улица ул, проспект пр просп пркт, переулок пер, площадь пл, бульвар бул б, шоссе ш,
    набережная наб, проезд пр прд, тупик туп, вулиця вул
"""
_OTHER_WORDS = """
    north n, south s, east e, west w, northeast ne, northwest nw, southeast se, southwest sw,
    saint st, sankt st, sainte ste, doctor dr, doktor dr, doutor dr, docteur dr, professor prof,
    mount mt, fort ft, point pt, heights hts, center ctr, centre ctr center, junior jr, great gt,
    station stn sta, university univ, international intl, interstate i, general gen gal,
    hauptbahnhof hbf, bahnhof bf bhf, bürgermeister bgm,
    são s, san s, santo sto s, santa sta s, dom d, dona d, nossa n, senhora sra, engenheiro eng,
    padre pe, большая б бол, большой б бол, малая м мал, малый м мал
"""
_UNITS = "first second third fourth fifth sixth seventh eighth ninth"
_TEENS = """
    tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth
    nineteenth
"""
_TENS = "twent thirt fort fift sixt sevent eight ninet"
# Street types that are written onto the end of a name, in full or short.
_ENDINGS = "strasse str straat platz pl weg gasse allee ring damm ufer chaussee laan"
_COMPOUND = re.compile(rf"(\D{{3,}}?)({'|'.join(_ENDINGS.split())})")
_MAX_KEYS = 64

OPTIONAL = frozenset(
    words_of("de da do das dos du des d la le les l el del di della the of and et und il ta tal")
)


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 10 < number % 100 < 14 else ending}"


def _ordinal_entries() -> Iterator[tuple[str, ...]]:
    names = [*_UNITS.split(), *_TEENS.split()]
    for tens in _TENS.split():
        names += [f"{tens}ieth", *(f"{tens}y{unit}" for unit in _UNITS.split())]
    return ((name, ordinal(number)) for number, name in enumerate(names, 1))


def _entries(table: str) -> list[tuple[str, ...]]:
    return [words_of(entry) for entry in table.split(",")]


def _long_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for word, *shorts in (*_entries(_STREET_TYPES), *_entries(_OTHER_WORDS), *_ordinal_entries()):
        for short in shorts:
            forms.setdefault(short, []).append(word)
    return forms


_LONG_FORMS = _long_forms()
_TYPES = frozenset(entry[0] for entry in _entries(_STREET_TYPES))
_SPELLINGS = [
    str.maketrans({letter: ways[way] for letter, ways in TWO_WAY_LETTERS.items()}) for way in (0, 1)
]


@lru_cache(maxsize=1 << 16)
def readings(word: str) -> tuple[str, ...]:
    """All that the word may stand for. Two words match when they share a reading."""
    forms = [*_LONG_FORMS.get(word, ()), word]
    if compound := _COMPOUND.fullmatch(word):
        forms += [compound[1] + ending for ending in _LONG_FORMS.get(compound[2], ())]
    return tuple(dict.fromkeys(spelling for form in forms for spelling in spellings(form)))


def spellings(word: str) -> tuple[str, ...]:
    """`muhle` and `muehle` for `mühle`."""
    return (word,) if word.isascii() else tuple(word.translate(table) for table in _SPELLINGS)


def typed_forms(term: str) -> set[str]:
    """What a slip is measured against: the word, its ending short, or its ß as one letter."""
    short = re.sub(r"(?<=...)strasse$", "str", re.sub(r"(?<=...)platz$", "pl", term))
    return {term, short, term.replace("ss", "s")}


def is_street_type(word: str) -> bool:
    return not _TYPES.isdisjoint(readings(word))


def names_a_street(words: Sequence[str]) -> bool:
    return any(is_street_type(word) or _COMPOUND.fullmatch(word) for word in words)


def joined(words: Iterable[str]) -> str:
    """The words as one, so that spacing makes no difference, except between numbers."""
    key = ""
    for word in words:
        key += f".{word}" if key[-1:].isdigit() and word[0].isdigit() else word
    return key


def keys_of(words: Sequence[str]) -> set[str]:
    """Each reading of a whole name, joined."""
    return set(map(joined, islice(product(*map(readings, words)), _MAX_KEYS)))


@lru_cache(maxsize=1 << 16)
def identity(name: str) -> str:
    """The same for names that differ only in case, accents, spacing and punctuation."""
    return joined(words_of(name))


def groupings(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    """The words as typed, with compounds taken apart, and with compounds put together."""
    apart: list[str] = []
    together: list[str] = []
    for word in words:
        compound = _COMPOUND.fullmatch(word)
        apart += compound.groups() if compound else [word]
        if together and word in _ENDINGS.split():
            together[-1] += word
        else:
            together.append(word)
    return {words, tuple(apart), tuple(together)}
