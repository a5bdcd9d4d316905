"""Small pieces of English."""

from collections.abc import Sequence

_SIGNS = str.maketrans({"©": "(c)", "·": "-"})


def counted(count: float, noun: str) -> str:
    """`1 turn`, `1,200 turns`."""
    return f"{count:,.0f} {noun}{'' if round(count) == 1 else 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_ascii(text: str) -> str:
    if text.isascii():
        return text
    from anyascii import anyascii  # seldom needed, and slow to load

    return anyascii(text.translate(_SIGNS))
