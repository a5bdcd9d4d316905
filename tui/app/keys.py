"""Every key, declared once. The footer, the help and the command palette are built from these."""

from dataclasses import replace

from textual.binding import Binding, BindingType
from textual.keys import key_to_character

from tui.wording.language import capitalised
from tui.wording.tweaks import want_name

type Keys = list[BindingType]

_FAR = 10_000  # rows: to the end of any list
_NAMES = {"escape": "Esc", "minus": "-", "pageup": "PgUp", "pagedown": "PgDn"}


def key(keys: str, action: str, meaning: str = "", hint: str = "", name: str = "") -> Binding:
    """The help lists a key that has a `meaning`, and the footer one that has a `hint`.

    A `name` stands for several keys that do alike, such as the arrows.
    """
    return Binding(keys, action, hint, show=bool(hint), key_display=name or None, tooltip=meaning)


def _on_frame(binding: Binding, hint: str) -> Binding:
    """With a hint that goes on the map's frame, where the footer would have no room for it."""
    return replace(binding, description=hint)


def key_name(binding: Binding) -> str:
    """`Ctrl+N`, `?`, or several with commas between."""
    return binding.key_display or ", ".join(map(_name, binding.key.split(",")))


def _name(key: str) -> str:
    character = key if len(key) == 1 else key_to_character(key)
    if character and "+" not in key and character.isprintable():
        return character
    return _NAMES.get(key) or "+".join(map(capitalised, key.split("+")))


def _list_keys(meaning: str = "", hint: str = "") -> Keys:
    return [
        key("up", "move(-1)", meaning, hint, "Up/Down"),
        key("down", "move(1)"),
        key("pageup", "move(-8)"),
        key("pagedown", "move(8)"),
        key("home", f"move(-{_FAR})"),
        key("end", f"move({_FAR})"),
    ]


def _arrows(modifier: str, action: str, meaning: str, hint: str = "") -> Keys:
    return [
        key(f"{modifier}up", f"{action}(0, -1)", meaning, hint, f"{capitalised(modifier)}Arrows"),
        key(f"{modifier}down", f"{action}(0, 1)"),
        key(f"{modifier}left", f"{action}(-1, 0)"),
        key(f"{modifier}right", f"{action}(1, 0)"),
    ]


TWEAK_KEYS = {
    "faster": "f",
    "shorter": "s",
    "fewer_turns": "t",
    "fewer_left_turns": "l",
    "fewer_right_turns": "r",
    "fewer_intersections": "i",
    "less_highway": "h",
    "more_highway": "H",
}


def _tweak(want: str, hint: str = "") -> Binding:
    return key(TWEAK_KEYS[want], f"tweak('{want}')", capitalised(want_name(want)), hint)


APP: Keys = [
    Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True, tooltip="Quit"),
    key("q", "quit", "Quit, outside a field", "quit"),
    key("?,f1", "help", "Help", "help"),
    key("ctrl+p", "palette", "Command palette", "commands"),
    key("f6", "toggle_ascii", "Switch between Braille and plain ASCII"),
    key("ctrl+l", "repaint", "Repaint the screen"),
]

FORM: Keys = [
    key("enter", "submit", "Plan the trip, or take the highlighted suggestion", "plan"),
    key("tab", "next(1)", "Next field", "next field"),
    key("shift+tab", "next(-1)"),
    key("up", "suggestion(-1)", "Highlight a suggestion", name="Up/Down"),
    key("down", "suggestion(1)"),
    key("escape", "screen.leave_form", "Leave the field"),
    key("ctrl+n", "add_stop", "Add a stop", "add stop"),
    key("ctrl+x", "remove_stop", "Remove this stop", "remove"),
    key("ctrl+t", "toggle_stop", "Only pass through this place, or stop there"),
    key("shift+up", "shift(-1)", "Move this place earlier or later", name="Shift+Up/Down"),
    key("shift+down", "shift(1)"),
    key("ctrl+g", "screen.point", "Point at a place on the map", "on map"),
    key("ctrl+r", "screen.reverse", hint="swap"),
]

ROUTES: Keys = [
    *_list_keys("Highlight a route"),
    key("enter", "screen.select(True)", "Select this route, and learn from that", "select"),
    key("escape", "screen.cancel", "Cancel: back to trip entry, learning nothing", "cancel"),
]

DIRECTIONS: Keys = [
    *_list_keys("Go through the steps on the map", "step"),
    key("left", "screen.next_route(-1)", "Another route's steps", name="Left/Right"),
    key("right", "screen.next_route(1)"),
    key("enter", "screen.select(True)", hint="select"),
    key("escape", "screen.leave_directions", "Leave the directions", "back"),
]

COMPARING: Keys = [
    _tweak("faster", "faster"),
    _tweak("shorter", "shorter"),
    _tweak("fewer_turns", "turns"),
    key("m", "tweak_menu", "Menu of all tweaks", "more"),
    key("d", "directions", "Directions, and back", "steps"),
    key("c", "tradeoff", "Trade-off curve between two features", "trade-off"),
    _tweak("fewer_left_turns", "lefts"),
    _tweak("fewer_right_turns"),
    _tweak("fewer_intersections"),
    _tweak("less_highway", "less hwy"),
    _tweak("more_highway"),
    key("o", "select(False)", "Select this route just this once, without learning"),
    key("w", "explain", "Why this route suits you more or less than another"),
    _on_frame(key("v", "parting", "Zoom to where this route parts from another"), "differences"),
    key("[", "next_route(-1)", "Previous or next route, from anywhere", name="[ ]"),
    key("]", "next_route(1)"),
]

TRIP: Keys = [
    key("n", "new_trip", "New trip", "new trip"),
    key("e", "export", "Export the route: GPX, GeoJSON or text", "export"),
    key("u", "undo", "Undo the last choice", "undo"),
    key("p", "profile", "Profile: what Byway knows of you", "profile"),
    key("tab", "next_pane(1)", "Next part of the screen: fields, map, routes"),
    key("shift+tab", "next_pane(-1)"),
    key("a", "avoid", "Avoid a road, or lift an avoid", "avoid"),
    key("b", "ban", "Ban highways, tolls, ferries or unpaved roads"),
    key("k", "keep_place", "Save a place of this trip under a name, such as home"),
    key("ctrl+n", "add_stop", "Add a stop"),
    key("ctrl+o", "best_order", "Put the stops in their best order"),
    key("ctrl+r", "reverse", "Swap the ends of the trip"),
    key("ctrl+e", "example", "Try the example trip"),
    key("f2", "switch('driver')", "Switch driver"),
    key("f3", "switch('context')", "Switch context"),
    key("f4", "switch('map')", "Maps: switch, import a file or update"),
    key("f5", "download", "Download a region's map"),
    key("f7", "survey", "Rank routes from the map alone, as in the study"),
]

VIEW: Keys = [
    _on_frame(key("+,=", "zoom(1)", "Zoom in", name="+"), "in"),
    _on_frame(key("-", "zoom(-1)", "Zoom out"), "out"),
    _on_frame(key("0", "fit", "Fit the map to the routes"), "fit"),
    *_arrows("shift+", "pan", "Pan the map"),
]

TRIP_MAP: Keys = [
    _on_frame(key("z", "full_screen", "Full-screen map, and back"), "full"),
    _on_frame(key("x", "point", "Crosshair, to set a place or avoid a road"), "crosshair"),
]

MAP: Keys = [
    *_arrows("", "nudge", "Pan the map, or move the crosshair", "move"),
    key("s", "screen.mark('start')", "Start at the crosshair", "start"),
    key("e", "screen.mark('end')", "End at the crosshair", "end"),
    key("v", "screen.mark('via')", "Stop at the crosshair on the way", "via"),
    key("a", "screen.mark('avoid')", "Avoid the road at the crosshair", "avoid"),
    key("escape", "screen.leave_map", "Leave the map", "back"),
    key("enter", "screen.leave_map"),
]

TRADEOFF: Keys = [
    key("left,up", "walk(-1)", "Walk along the curve", "walk", "Arrows"),
    key("right,down", "walk(1)"),
    key("enter", "add", "Add this route to the table", "add to table"),
    key("x", "axis(0)", "Choose the feature across", "across"),
    key("y", "axis(1)", "Choose the feature upwards", "up"),
    key("escape,c", "app.pop_screen", "Back to the routes", "back", "Esc"),
]

PROFILE: Keys = [
    *_list_keys(),
    key("enter", "pin", "Pin this weight at a value, or bound it", "pin"),
    key("x,delete", "unpin", "Let Byway learn this weight again", "unpin", "x"),
    key("u", "undo", "Undo the last choice", "undo"),
    key("tab,shift+tab", "flip", "Weights or history", "history", "Tab"),
    key("c,f3", "context", "Another context", "context", "c"),
    key("escape,p", "app.pop_screen", "Back to the trip", "back", "Esc"),
    key("m", "units", "Miles or kilometres", "units"),
    key("s", "preset", "Start from a preset, such as avoiding highways", "presets"),
]

SURVEY: Keys = [
    key("a,A", "place('A')", "Give this route the next place, best first", "rank", "a-d"),
    *(
        key(f"{letter.lower()},{letter}", f"place('{letter}')", hint="rank", name="a-d")
        for letter in "BCD"
    ),
    key("enter", "go_on", "Save this order, and go on to the next trip", "next"),
    key("backspace", "take_back", "Take back a letter, or else the last trip's answer", "back"),
    key("escape", "pause", "Pause: every answer so far is kept", "pause"),
    key("up,left", "look(-1)", "Pick out a route on the map", name="Up/Down"),
    key("down,right", "look(1)"),
    key("s", "seed", "Teach your profile from the answers so far", "teach profile"),
    key("r", "restart", "Delete the answers and start again", "restart"),
]

DIALOG: Keys = [key("escape", "close", hint="close")]
WORKING: Keys = [key("escape", "close", hint="stop")]
PICKER: Keys = [*_list_keys(hint="move"), key("enter", "take", hint="choose")]
QUESTION: Keys = [key("enter", "answer", hint="OK")]
SHEET: Keys = [*_list_keys(hint="scroll"), key("enter", "close")]

SECTIONS: dict[str, Keys] = {
    "Routes": [*ROUTES, *COMPARING],
    "Trip entry": FORM,
    "Trip": TRIP,
    "Directions": DIRECTIONS,
    "Map": [*VIEW, *TRIP_MAP, *MAP],
    "Trade-off": TRADEOFF,
    "Profile": PROFILE,
    "Ranking routes": SURVEY,
    "Anywhere": APP,
}
