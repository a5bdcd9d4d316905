"""A Textual app that behaves well on a slow link, whatever its screens show."""

import math
from collections.abc import Sequence
from textwrap import wrap
from time import monotonic

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.keys import _character_to_key
from textual.reactive import Reactive
from textual.widgets import Input

from maps.text import printable
from tui.app.glyphs import SYMBOLS, AsciiFilter
from tui.app.layer import Layer
from tui.app.wire import Wire
from tui.picture.look import Look
from tui.wording.language import in_ascii

_ASCII = AsciiFilter()
_LEAST_WIDTH, _LEAST_HEIGHT = 60, 18
_TOO_SMALL = "Too small. Byway needs 80x24. Your trip is kept; Ctrl+C quits."


class Shell(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # ours is built from the bindings, and can be all ASCII
    ALLOW_SELECT = False

    theme = Reactive("ansi-dark")  # the terminal's own colours, light or dark

    def __init__(self, ascii_only: bool) -> None:
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        self.ascii_only = ascii_only
        self._key_time = 0.0  # when the key now being handled arrived
        self._news_time = 0.0  # when the latest news was drawn
        self._wire = Wire(self.console.color_system)

    def note_news(self) -> None:
        """The screen is about to show something that the user should see before they answer."""
        self._news_time = math.inf

    @property
    def is_typed_ahead(self) -> bool:
        """Whether the key now being handled arrived before the latest news was drawn."""
        return self._key_time < self._news_time

    @property
    def _is_too_small(self) -> bool:
        return self.size.width < _LEAST_WIDTH or self.size.height < _LEAST_HEIGHT

    @property
    def colours(self) -> int:
        """Textual keeps NO_COLOR from its console. A script's pictures depend on no terminal."""
        if self.no_color:
            return 0
        return 256 if self.is_headless else Look.colours_of(self.console)

    def shown(self, text: str) -> str:
        """Any text as it is to be laid out: safe to print, and ASCII if need be."""
        text = printable(text)
        return in_ascii(text.translate(SYMBOLS)) if self.ascii_only else text

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([_ASCII] if self.ascii_only else [])]

    def redraw(self) -> None:
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh(layout=True)

    def rows(self) -> list[list[Segment]]:
        """All that is on the screen."""
        if self._is_too_small:
            width, height = self.size
            lines = wrap(_TOO_SMALL, max(width, 1)) + [""] * height
            return [[Segment(line.ljust(width))] for line in lines[:height]]
        page, *dialogs = self.layers_in_sight
        rows = page.frame
        for dialog in dialogs:
            rows = dialog.over(rows)
        return list(map(list, rows))

    @property
    def layers_in_sight(self) -> list[Layer]:
        return [s for s in (*self._background_screens, self.screen) if isinstance(s, Layer)]

    def draw(self) -> None:
        if self._batch_count or not self.layers_in_sight:
            return
        if not self.is_headless:
            self._display(self.screen, self._wire.update(self.rows()))  # type: ignore[arg-type]
        if not self._is_too_small:
            self._news_time = min(self._news_time, monotonic())

    def _set_pointer_shape(self, shape: str) -> None:
        """Not sent: a terminal that lacks this escape prints part of it, or rings its bell."""

    def _print_error_renderables(self) -> None:
        """No traceback: whoever ran the app is given `crash`, to report like any other error."""

    @property
    def crash(self) -> Exception | None:
        return self._exception

    def action_repaint(self) -> None:
        self._wire.forget()
        self.screen.refresh()

    async def on_event(self, event: events.Event) -> None:
        """Textual queues a key at the focused widget, so keys that arrive together go astray.

        Here each key has had its whole effect, on the focus too, before the next is looked at.
        """
        if isinstance(event, events.Key):
            self._key_time = event.time
            await self._type(event.key, event.character if event.is_printable else None)
        elif isinstance(event, events.Paste):
            self._insert(printable(event.text.strip()))
        elif isinstance(event, events.MouseMove) and not event.button:
            pass  # nothing depends on hovering
        elif not isinstance(event, events.AppBlur):  # that would take the focus from the field
            if isinstance(event, events.Resize):
                self.action_repaint()
            await super().on_event(event)

    async def _type(self, key: str, character: str | None) -> None:
        if key.startswith("alt+") and character:  # Esc, and a key hard on its heels
            await self._type("escape", None)
            key = character
        if character and self._insert(character):
            return
        # By its character where it has one, since some terminals report H as shift+h.
        if active := self.active_bindings.get(_character_to_key(character) if character else key):
            await self.run_action(active.binding.action, active.node)

    def _insert(self, text: str) -> bool:
        field = self.focused
        if isinstance(field, Input):
            field.replace(text, *field.selection)
        return isinstance(field, Input)
