"""Reading the options of `byway route`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.features import Vector, checked_weights
from maps.errors import BadRequest
from tui.exports.files import FORMATS
from tui.wording.measures import Measure, measure_named


class RouteCommand(click.Command):
    """Gathers --via and --through into `vias`, in the order typed, and exports into `files`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, typed = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        places = {name: iter(ctx.params.pop(name, None) or ()) for name in ("via", "through")}
        ctx.params["vias"] = [
            (next(places[option.name], ""), option.name == "via")
            for option in typed
            if option.name in places
        ]
        files = {kind: ctx.params.pop(kind.replace("-", "_"), None) for kind in FORMATS}
        ctx.params["files"] = {kind: file for kind, file in files.items() if file}
        return rest


def export_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for kind, about in reversed(FORMATS.items()):
        command = click.option(
            f"--{kind}",
            metavar="FILE",
            type=click.Path(dir_okay=False, readable=False, path_type=Path),
            help=f"{about.name}: {about.purpose}.",
        )(command)
    return command


def read_weights(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> Vector | None:
    if text is None:
        return None
    weights: dict[str, float] = {}
    for pair in filter(str.strip, text.split(",")):
        key, _, value = (part.strip() for part in pair.partition("="))
        if key in weights:
            raise BadRequest(f"--weights names {key} twice.")
        try:
            weights[key] = float(value)
        except ValueError:
            raise BadRequest(
                f"Cannot read {pair!r} as a weight. "
                "Write them like time_min=1,left_turns=0.5, with a point for decimals."
            ) from None
    return checked_weights(weights)


def read_tradeoff(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[Measure, Measure] | None:
    if text is None:
        return None
    measures = [measure_named(name) for name in text.split(",")]
    if len(measures) != 2 or measures[0] == measures[1]:
        raise BadRequest("--tradeoff takes two different features, such as time,turns.")
    return measures[0], measures[1]
