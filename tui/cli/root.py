"""`byway` itself: opens the app, or hands over to a command."""

from importlib import import_module

import click

from tui.cli.options import depart_option, shared, with_shared_options

# Each is NAME in the module tui.cli.NAME, which is loaded only to be run, so --help is quick.
COMMANDS = {
    "route": "Plan a trip and print the routes.",
    "find": "Look up an address or a place.",
    "map": "Download, import, update, export and remove maps.",
    "profile": "See and change what Byway knows of a driver.",
    "use": "Show or set the default map and driver.",
    "where": "Show where maps, profiles and settings are kept.",
    "study": "Compare Byway's learner with others.",
    "session": "Answer JSON requests, one a line.",
    "play": "Drive the app from a script, without a terminal.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return with_shared_options(getattr(import_module(f"tui.cli.{cmd_name}"), cmd_name))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:
            # Click suggests only from the commands that are loaded.
            raise click.NoSuchCommand(error.command_name, possibilities=COMMANDS, ctx=ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@with_shared_options
@click.group(
    "byway",
    cls=LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--from", "start", metavar="PLACE", help="Open the app with this start.")
@click.option("--to", "end", metavar="PLACE", help="Open the app with this destination.")
@click.option("--via", "vias", metavar="PLACE", multiple=True, help="A stop on the way.")
@depart_option
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with plain ASCII characters.")
@click.option("--no-mouse", is_flag=True, help="Leave the mouse to the terminal.")
@click.version_option(package_name="byway", message="byway %(version)s")
@click.pass_context
def byway(
    context: click.Context,
    start: str | None,
    end: str | None,
    vias: tuple[str, ...],
    depart: str | None,
    ascii_only: bool,
    no_mouse: bool,
) -> None:
    """A route advisor that learns how you like to drive, on offline OpenStreetMap data.

    With no command it opens the app. A sample map is built in; `byway map download` adds yours.
    """
    if context.invoked_subcommand is not None:
        if start or end or vias or depart or ascii_only or no_mouse:
            raise click.UsageError(
                "Before a command, only --map, --driver, --context and --json apply."
            )
        return
    if shared().json:
        raise click.UsageError("--json needs a command, such as `byway route FROM TO --json`.")
    from tui.cli.app import open_app

    open_app(
        ascii_only=ascii_only, start=start, end=end, vias=vias, depart=depart, mouse=not no_mouse
    )
