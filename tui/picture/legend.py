"""The scale bar and the credit, and a border that carries them."""

from rich.segment import Segment

from maps.credit import ATTRIBUTION
from tui.picture.look import Ink, Look
from tui.picture.view import View
from tui.wording.language import in_ascii
from tui.wording.units import KM_PER_MILE

_MIN_BAR_COLUMNS, _MAX_BAR_COLUMNS = 5, 16
_WORDS_COLUMNS = len(" | 500 ft ")
_MILE_M = KM_PER_MILE * 1000
_ROUND_NUMBERS = [digit * 10**power for power in range(5) for digit in (1, 2, 5)]
_METRIC = [(number, "m", number) for number in _ROUND_NUMBERS if number < 1000] + [
    (number, "km", number * 1000) for number in _ROUND_NUMBERS
]
_IMPERIAL = [
    (number, "ft", number * _MILE_M / 5280) for number in _ROUND_NUMBERS if number < 5000
] + [(number, "mi", number * _MILE_M) for number in _ROUND_NUMBERS]


def scale_bar(view: View, look: Look, room: int = _MAX_BAR_COLUMNS + _WORDS_COLUMNS) -> str:
    """A round distance, which spans the bar from the middle of one end to that of the other."""
    longest = view.metres_per_column * max(
        min(room - _WORDS_COLUMNS, _MAX_BAR_COLUMNS), _MIN_BAR_COLUMNS
    )
    lengths = _IMPERIAL if look.imperial else _METRIC
    number, unit, metres = next((at for at in reversed(lengths) if at[2] <= longest), lengths[0])
    left, line, right = list(look.either("├─┤", "|-|"))
    return f"{left}{line * (round(metres / view.metres_per_column) - 1)}{right} {number} {unit}"


def credit(look: Look) -> str:
    return look.either(ATTRIBUTION, in_ascii(ATTRIBUTION))


def framed(rows: list[list[Segment]], view: View, look: Look) -> list[list[Segment]]:
    """The rows in a border. Where it is too narrow for both, the credit outlasts the scale."""
    top_left, top_right, bottom_left, bottom_right = list(look.either("┌┐└┘", "++++"))
    line, side = look.either("─", "-"), look.either("│", "|")
    thanks = f" {credit(look)} "[: view.width]
    scale = f" {scale_bar(view, look, view.width - len(thanks))} "
    if len(scale + thanks) > view.width:
        scale = ""
    bottom = scale + line * (view.width - len(scale + thanks)) + thanks
    style = look.style(Ink.ROAD)
    return [
        [Segment(top_left + line * view.width + top_right, style)],
        *([Segment(side, style), *row, Segment(side, style)] for row in rows),
        [Segment(bottom_left + bottom + bottom_right, style)],
    ]
