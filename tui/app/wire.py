"""Frames as few bytes: only the rows that changed, and a style only where it shows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import CompositorUpdate

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_SYSTEMS = {"standard": ColorSystem.STANDARD, "256": ColorSystem.EIGHT_BIT}


class Update(CompositorUpdate):
    """Escape sequences, in the form in which Textual sends them."""

    def __init__(self, sequences: str) -> None:
        self.sequences = sequences

    def render_segments(self, console: Console) -> str:
        return self.sequences


class Wire:
    """Knows what the terminal shows now."""

    def __init__(self, color_system: str | None) -> None:
        self._system = _SYSTEMS.get(color_system or "standard", ColorSystem.TRUECOLOR)
        self._sent: dict[int, str] = {}

    def forget(self) -> None:
        """The terminal may show anything, so the next update is a whole frame."""
        self._sent.clear()

    def update(self, rows: Sequence[Iterable[Segment]]) -> Update | None:
        encoded = {y: _encoded(row, self._system) for y, row in enumerate(rows, 1)}
        changed = [f"\x1b[{y};1H{row}" for y, row in encoded.items() if row != self._sent.get(y)]
        self._sent = encoded
        return Update("".join(changed)) if changed else None


def _encoded(row: Iterable[Segment], system: ColorSystem) -> str:
    parts: list[str] = []
    codes, marks_blanks = "", False
    for text, style, _ in row:
        wanted, would_mark = _codes(style, system)
        if wanted != codes and (text.strip(" ") or marks_blanks or would_mark):
            parts.append(f"\x1b[0{wanted}m")
            codes, marks_blanks = wanted, would_mark
        parts.append(text)
    return "".join(parts) + ("\x1b[0m" if codes else "")


@lru_cache(maxsize=1024)
def _codes(style: Style | None, system: ColorSystem) -> tuple[str, bool]:
    """The style's parameters, each after a semicolon, and whether a blank in it can be seen."""
    if style is None:
        return "", False
    codes = [code for name, code in _ATTRIBUTES.items() if getattr(style, name)]
    marks_blanks = bool(style.underline or style.reverse)
    if style.color and not style.color.is_default:
        codes += style.color.downgrade(system).get_ansi_codes()
    if style.bgcolor and not style.bgcolor.is_default:
        codes += style.bgcolor.downgrade(system).get_ansi_codes(foreground=False)
        marks_blanks = True
    return "".join(f";{code}" for code in codes), marks_blanks
