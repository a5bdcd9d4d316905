"""The app's own symbols in ASCII."""

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui.wording.language import in_ascii

SYMBOLS = str.maketrans("┌┐╭╮╰╯├┤└┴─│┃▸✓…█░●◆·", "++++++||++-||>*~#.o@-")


class AsciiFilter(LineFilter):
    """Cell for cell, so that nothing moves. Names are transliterated earlier, before layout."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(_cells(segment.text), segment.style)
            for segment in segments
        ]


def _cells(text: str) -> str:
    return "".join(
        set_cell_size(in_ascii(character), cell_len(character))
        for character in text.translate(SYMBOLS)
    )
