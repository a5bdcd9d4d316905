"""Switching, downloading, importing and updating maps. The network is used only when asked."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from maps.errors import Ambiguous, NotFound
from maps.library import SAMPLES, map_names
from maps.manifest import MapInfo
from maps.text import file_size
from tui import map_jobs
from tui.app.dialogs.picker import IN_USE, Option, Picker
from tui.app.dialogs.question import Question
from tui.app.dialogs.working import Working
from tui.wording.language import listed

if TYPE_CHECKING:
    from maps.download.catalogue import Region
    from maps.progress import Progress
    from tui.app.app import BywayApp

_Sizes = dict["Region", int | None]  # in bytes, where the server tells


def map_menu(app: BywayApp) -> Picker:
    guide = app.journey.guide
    current = guide.advisor.map_name
    options = [
        Option(name, lambda: None, IN_USE)
        if name == current
        else Option(name, partial(app.switch_map, name), "sample" if name in SAMPLES else "")
        for name in dict.fromkeys([current, *map_names()])
    ]
    options += [
        Option("Download a region…", partial(ask_for_region, app), "from Geofabrik"),
        Option("Import a file…", partial(_ask_for_file, app), "OSM or GraphML"),
    ]
    if guide.road_map and not guide.road_map.info.sample:
        made = f"made on {guide.road_map.info.imported[:10]}"
        options.append(Option(f"Update {current}", partial(_update, app, current), made))
    return Picker("Maps", options, prompt="Part of a name")


def ask_for_region(app: BywayApp, chosen: _Sizes | None = None) -> object:
    about = "Which country, state or region? It comes from Geofabrik, and then works offline."
    title = "Add a neighbour" if chosen else "Download a region"
    return app.push_screen(Question(title, about, partial(_look_up, app, chosen or {})))


def _look_up(app: BywayApp, chosen: _Sizes, text: str) -> object:
    def look_up(progress: Progress) -> tuple[list[Region], str]:
        """The regions meant, and what to ask if that is in doubt."""
        from maps.download.catalogue import catalogue

        progress("Reading Geofabrik's list of regions", 0)
        regions = catalogue()
        try:
            return [regions.resolve(text)], ""
        except Ambiguous as error:
            return error.details["candidates"], error.message
        except NotFound:
            if alike := regions.search(text):
                return alike, f'No region is called "{text}". These are the nearest names.'
            raise

    def settle(answer: tuple[list[Region], str]) -> object:
        regions, doubt = answer
        options = [Option(each.label, partial(_measure, app, chosen, each)) for each in regions]
        if not doubt:
            return options[0].deed()
        return app.push_screen(Picker("Which one?", options, about=doubt))

    return app.push_screen(Working(f"Looking for {text}", app.errands, look_up, settle))


def _measure(app: BywayApp, chosen: _Sizes, region: Region) -> object:
    def measure(progress: Progress) -> _Sizes:
        from maps.download.transfer import size_of

        progress("Asking how large it is", 0)
        return chosen | {region: size_of(region.url)}

    return app.push_screen(Working(region.label, app.errands, measure, partial(_confirm, app)))


def _confirm(app: BywayApp, chosen: _Sizes) -> object:
    regions = list(chosen)
    about = " ".join(
        f"{region.label} is {file_size(size) if size else 'of unknown size'}."
        for region, size in chosen.items()
    )
    title = listed([region.name for region in regions])

    def download() -> object:
        work = partial(map_jobs.download, regions)
        return app.push_screen(Working(title, app.errands, work, partial(_take_up, app)))

    options = [
        Option("Download", download, "Esc stops it, and the next try resumes"),
        Option(
            "Add a neighbour…", partial(ask_for_region, app, chosen), "for trips across borders"
        ),
    ]
    return app.push_screen(Picker(f"Download {title}?", options, about=about))


def _ask_for_file(app: BywayApp) -> object:
    def import_file(name: str) -> object:
        path = Path(name).expanduser()
        work = partial(map_jobs.import_files, [path])
        return app.push_screen(Working(path.name, app.errands, work, partial(_take_up, app)))

    about = f"The path of an .osm.pbf, .osm or .graphml file, from {Path.cwd()}."
    return app.push_screen(Question("Import a file", about, import_file))


def _update(app: BywayApp, name: str) -> object:
    def updated(info: MapInfo | None) -> object:
        if info:
            return _take_up(app, info)
        app.say(f"The map {name} is up to date.")
        return None

    work = partial(map_jobs.update, name)
    return app.push_screen(Working(f"Updating {name}", app.errands, work, updated))


def _take_up(app: BywayApp, info: MapInfo) -> object:
    return app.switch_map(info.name, " ".join([f"The map {info.name} is ready.", *info.warnings]))
