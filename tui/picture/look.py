"""The styles and characters that suit a terminal.

Maps are drawn on the terminal's own background, so every colour is a middle tone that shows on
both dark and light. Palette colours also take fewer bytes than true colour.
"""

from dataclasses import dataclass
from enum import IntEnum

from rich.console import Console
from rich.style import Style


class Ink(IntEnum):
    STREET = 1
    ROAD = 2
    HIGHWAY = 3
    WATER = 4
    ROAD_NAME = 5
    TOWN_NAME = 6
    AVOIDED = 7
    MARK = 8
    POINTER = 9


# With 256 colours, with 16 and with none.
_INKS = {
    Ink.STREET: ("dim color(244)", "dim", "dim"),
    Ink.ROAD: ("color(244)", "dim", "dim"),
    Ink.HIGHWAY: ("color(137)", "none", "none"),
    Ink.WATER: ("color(67)", "blue", "dim"),
    Ink.ROAD_NAME: ("color(244)", "dim", "dim"),
    Ink.TOWN_NAME: ("none", "none", "none"),
    Ink.AVOIDED: ("bold color(196)", "bold", "bold"),
    Ink.MARK: ("bold", "bold", "bold"),
    Ink.POINTER: ("bold reverse", "bold reverse", "bold reverse"),
}
_ROUTE_COLOURS = {
    256: [f"color({number})" for number in (202, 34, 165, 33, 136, 37, 99, 198)],
    16: ["red", "green", "magenta", "cyan", "yellow", "bright_blue"],
    0: ["none"],
}


@dataclass(frozen=True)
class Look:
    ascii_only: bool = False
    colours: int = 256  # or 16, or 0
    imperial: bool = False

    @staticmethod
    def colours_of(console: Console) -> int:
        if console.no_color or console.color_system is None:
            return 0
        return 256 if console.color_system in ("256", "truecolor") else 16

    def style(self, ink: Ink) -> Style:
        return Style.parse(_INKS[ink][(256, 16, 0).index(self.colours)])

    def route_style(self, letter: str) -> Style:
        """A letter keeps its colour whichever routes are shown. Numbers start at the other end."""
        colours = _ROUTE_COLOURS[self.colours]
        place = -int(letter) if letter.isdigit() else ord(letter[-1]) - ord("A")
        return Style.parse(colours[place % len(colours)])

    def either(self, fine: str, plain: str) -> str:
        return plain if self.ascii_only else fine
