"""Hints for the keys that work now, as many as fit."""

from rich.text import Text

from tui.app.keys import key_name
from tui.app.widgets.panel import ACCENT, Panel

_GAP = Text("  ")


def footer_hints(panel: Panel) -> Text:
    return _hints(panel, panel.app.size.width - 1, "help")


def further_hints(panel: Panel, width: int) -> Text:
    """Those that the footer has no room for."""
    return _hints(panel, width, "quit", footer_hints(panel).plain)


def _hints(panel: Panel, width: int, last: str, without: str = "") -> Text:
    """From the focus outwards, but the hint `last` always has room, at the end."""
    elsewhere = [hint.partition(" ")[2] for hint in without.split(_GAP.plain)]
    hints: dict[str, Text] = {}
    for _, binding, *_ in panel.screen.active_bindings.values():
        if binding.show and binding.description not in elsewhere:
            hint = panel.text((key_name(binding), ACCENT), " ", binding.description)
            hints.setdefault(binding.description, hint)
    end = [hints.pop(last)] if last in hints else []
    kept, room = [], width + len(_GAP)
    for hint in (*end, *hints.values()):
        if len(hint) + len(_GAP) <= room:
            kept.append(hint)
            room -= len(hint) + len(_GAP)
    return _GAP.join(sorted(kept, key=lambda hint: hint in end))
