"""Each drive counts as chosen over the routes that the advisor would have offered for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from engine.features import Vector
from engine.route import Route
from engine.tracks.ends import trimmed
from engine.tracks.gpx import read_tracks
from engine.tracks.matching import Matcher, look_alike
from engine.tracks.outline import Outline
from engine.tracks.skips import Skip, Skipped
from engine.tracks.splitting import check_is_a_drive, stretches
from engine.tracks.track import Track
from maps.errors import BadFile, NoRoute
from maps.progress import Progress, silently
from profiles.advisor import Advisor
from profiles.drives.detours import check_is_direct
from profiles.drives.logbook import Logbook, as_stored
from profiles.learning.crowd import strangers
from profiles.outlook import GENERAL
from profiles.plan import Plan, Request
from profiles.records import Decision, Tuning
from profiles.tastes import mirrored
from profiles.tuning import prior_for

_READING = 0.1  # of the whole job


@dataclass
class Drive:
    """A stretch of a track, and what came of it."""

    track: Track
    depart: datetime | None  # the map's local time
    km: float | None = None  # as the track runs; None if it is no drive at all
    choice: int | None = None  # its number in the driver's history
    offered_as: str | None = None  # the letter of the route on offer that it followed
    skipped: Skipped | None = None


@dataclass
class DriveFile:
    path: Path
    drives: list[Drive] = field(default_factory=list)
    error: BadFile | None = None


def learn_from(
    advisor: Advisor, paths: Sequence[Path], progress: Progress = silently
) -> list[DriveFile]:
    """Each drive is on disk as soon as it is learned, so a run cut short can be repeated."""
    zone, files = ZoneInfo(advisor.road_map.info.time_zone), []
    for done, path in enumerate(paths):
        progress(f"Reading {path.name}", _READING * done / len(paths))
        files.append(_read(path, zone))
    # The learner trusts the latest choices most, whatever the files are called.
    drives = sorted((drive for file in files for drive in file.drives), key=_turn_of)
    teacher = _Teacher(advisor)
    for done, drive in enumerate(drives):
        share = _READING + (1 - _READING) * done / len(drives)
        progress(f"Drive {done + 1:,} of {len(drives):,}", share)
        try:
            teacher.teach(drive)
        except Skipped as skipped:
            drive.skipped = skipped.with_traceback(None)
    advisor.cancel()
    return files


def _read(path: Path, zone: ZoneInfo) -> DriveFile:
    def departure(track: Track) -> datetime:
        return datetime.fromtimestamp(int(track.seconds[0]), zone).replace(tzinfo=None)

    try:
        parts = [part for track in read_tracks(path) for part in stretches(track)]
    except BadFile as error:
        return DriveFile(path, error=BadFile(error.message))  # lets go of the file's bytes
    return DriveFile(path, [Drive(p, departure(p) if p.is_timed else None) for p in parts])


def _turn_of(drive: Drive) -> tuple[float, float]:
    """Of two records of a drive, the fuller comes first."""
    start, end = drive.track.seconds[[0, -1]].tolist()
    return (start, -end) if drive.depart else (math.inf, 0)


class _Teacher:
    def __init__(self, advisor: Advisor) -> None:
        self._advisor = advisor
        self._matcher = Matcher(advisor.road_map)
        self._logbook = Logbook(advisor.driver)
        self._strangers: Vector = mirrored(
            strangers(prior_for(Tuning())), advisor.road_map.info.drives_on_left
        )

    def teach(self, drive: Drive) -> None:
        """Raises Skipped."""
        advisor = self._advisor
        check_is_a_drive(drive.track)
        outline = Outline.of(drive.track)
        drive.km = float(outline.track.along_m[-1]) / 1000  # every fix would add its jitter
        self._logbook.check_is_new(outline)
        route = trimmed(self._matcher.match(drive.track, drive.depart or advisor.road_map.now()))
        plan = self._plan_for(route)
        taken = next((each for each in plan.offers if look_alike(each.route, route)), None)
        if taken is None:
            check_is_direct(route, plan, self._strangers)
        decision = advisor.decision(plan, taken or plan.add(route))
        choice = self._count(decision, outline)
        drive.choice, drive.offered_as = choice, taken.id if taken else None

    def _plan_for(self, route: Route) -> Plan:
        itinerary = route.itinerary
        try:
            return self._advisor.plan(
                Request(itinerary.start, itinerary.end, depart=itinerary.depart)
            )
        except NoRoute as error:
            raise Skipped(Skip.NO_ROUTE, "Byway has no route to compare it with") from error

    def _count(self, decision: Decision, outline: Outline) -> int:
        decision = replace(decision, ids=(), outline=as_stored(outline))
        if outline.track.is_timed:
            self._logbook.check_was_not_selected(decision)
        elif not (decision.context or decision.filed_under):
            decision = replace(decision, filed_under=GENERAL)  # its hour is not known
        driver = self._advisor.driver
        with driver.store.writing():
            self._logbook.check_is_new(outline)  # another process may have been quicker
            return driver.learn(decision).choices
