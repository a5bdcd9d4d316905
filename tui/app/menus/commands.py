"""The help and the command palette, from the keys as they are really bound."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.dom import DOMNode

from tui.app import keys
from tui.app.dialogs.picker import Option, Picker
from tui.app.dialogs.sheet import Sheet
from tui.app.shell import Shell
from tui.wording.table import BEST_MARK

_LEGEND = (
    "The table",
    ("Inters.", "Intersections passed"),
    ("L R U", "Left turns, right turns and U-turns"),
    ("Hwy", "Distance on motorways and trunk roads"),
    ("Sig.", "Traffic signals"),
    (BEST_MARK, "The least in its column"),
)


class Help(Sheet):
    """The sections that apply where help was asked for come first."""

    BINDINGS = (keys.key("?,f1", "close"),)  # type: ignore[assignment]

    def __init__(self, app: Shell) -> None:
        bound = [binding for _, binding in _bound(app)]
        nearest = bound[0] if bound else None
        lines: list[str | tuple[str, str]] = []
        for title, section in sorted(keys.SECTIONS.items(), key=lambda s: nearest not in s[1]):
            lines += [title, *((keys.key_name(b), b.tooltip) for b in _explained(section)), ""]
        super().__init__("Help", [*lines, *_LEGEND])


def palette(app: Shell) -> Picker:
    """All that can be done now, even what a field would take the key of."""
    options: dict[str, Option] = {}
    for node, binding in _bound(app):
        target, action, parameters = app._parse_action(binding.action, node)
        moves = action in ("move", "nudge", "pan", "suggestion", "palette")
        if not moves and target.check_action(action, parameters):
            deed = partial(app.run_action, binding.action, node)
            options.setdefault(
                action + str(parameters), Option(binding.tooltip, deed, keys.key_name(binding))
            )
    return Picker("Commands", list(options.values()), prompt="Search for a command")


def _bound(app: Shell) -> Iterator[tuple[DOMNode, Binding]]:
    """From the focus outwards."""
    for node in (app.focused or app.screen).ancestors_with_self:
        for binding in _explained(node.BINDINGS):
            yield node, binding


def _explained(bindings: keys.Keys) -> list[Binding]:
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.tooltip]
