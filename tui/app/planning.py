"""From the text in the fields to a plan, knowing which field is to blame if there is none."""

from dataclasses import replace

from maps.errors import BywayError
from maps.place import Place
from profiles.advisor import OnFirstRoute
from profiles.plan import Plan, Request
from tui.app.draft import Draft, Entry
from tui.app.guide import Guide
from tui.app.jobs import Jobs
from tui.wording.times import parse_departure

DEPARTURE = -1  # in place of the number of a field


class BadField(Exception):
    def __init__(self, field: int, error: BywayError) -> None:
        self.field, self.error = field, error


class Planner:
    def __init__(self, guide: Guide) -> None:
        self._guide = guide
        self.picked: dict[str, Place] = {}

    def pick(self, place: Place) -> str:
        """The text for a field, which from now on means exactly this place."""
        if place.kind != "saved":  # those belong to the driver, who may change
            self.picked[place.label] = place
        return place.label

    async def plan(
        self, draft: Draft, jobs: Jobs, best_order: bool, on_first_route: OnFirstRoute
    ) -> tuple[Plan, Draft]:
        """With the draft as it was understood. Places are checked before the engine is needed."""
        road_map, advisor = await self._guide.opened(), self._guide.advisor
        places, depart, field = [], None, 0
        try:
            for field, entry in enumerate(draft.entries):  # noqa: B007
                places.append(
                    await jobs.call(advisor.resolve, self.picked.get(entry.text, entry.text))
                )
            field = DEPARTURE
            if draft.depart:
                depart = parse_departure(draft.depart, road_map.now())
        except BywayError as error:
            raise BadField(field, error) from error
        request = Request(
            places[0],
            places[-1],
            [
                (place, via.stop)
                for place, via in zip(places[1:], draft.entries[1:-1], strict=False)
            ],
            depart=depart,
            avoid=draft.avoids,
            ban=sorted(draft.bans),
            best_order=best_order,
        )
        await self._guide.ready()
        plan = await jobs.call(advisor.plan, request, on_first_route)
        itinerary = plan.itinerary
        typed = dict(zip(places, draft.entries, strict=True))
        stops = [
            draft.entries[0].stop,
            *(via.stop for via in itinerary.vias),
            draft.entries[-1].stop,
        ]
        entries = (
            Entry(typed[place].text if place.kind == "point" else self.pick(place), stop)
            for place, stop in zip(itinerary.places, stops, strict=True)
        )
        return plan, replace(draft, entries=tuple(entries))

    @staticmethod
    def doubts(plan: Plan) -> list[str]:
        """A field can be too narrow to show the note that ends a doubtful place's label."""
        return [
            f"Using {place.label}."
            for place in plan.itinerary.places
            if place.kind in ("estimate", "number_not_found") or place.label.endswith("(guess)")
        ]
