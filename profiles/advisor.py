"""The one advisor behind the app, the commands and the simulated drivers."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.features import Vector
from engine.itinerary import Ban, Itinerary, Via
from maps.errors import BadRequest, NotFound
from maps.place import Place
from maps.progress import Progress, silently
from profiles.atlas import Atlas
from profiles.briefing import Briefing
from profiles.driver import DEFAULT_DRIVER, Driver, Lesson
from profiles.outlook import Occasion, Outlook, context_named, filing
from profiles.plan import MAX_AVOIDS, Offer, Plan, Request, check_place
from profiles.records import Decision
from profiles.whereabouts import avoid_at, avoids_like

if TYPE_CHECKING:
    from engine.route import Route
    from engine.wants import Want
    from maps.road_map import RoadMap

OnFirstRoute = Callable[[Plan], None]


class Advisor:
    """Plans one trip at a time for one driver on one map. Another thread may call `find`."""

    def __init__(
        self,
        map_name: str,
        driver_name: str = DEFAULT_DRIVER,
        context: str | None = None,
        progress: Progress = silently,
    ) -> None:
        self.driver = Driver(driver_name)
        self.context = context_named(context)  # None lets each trip pick its own
        self.current: Plan | None = None
        self._atlas = Atlas(map_name, progress)
        self._briefed: Briefing | None = None
        self._last_lesson: Lesson | None = None

    @property
    def map_name(self) -> str:
        return self._atlas.name

    @property
    def road_map(self) -> RoadMap:
        return self._atlas.road_map

    def prepare(self) -> None:
        """Do now what would otherwise make the first plan slow."""
        _ = self._atlas.router, self.weights()

    def use(
        self,
        map_name: str | None = None,
        driver_name: str | None = None,
        context: str | None = None,
    ) -> None:
        """Change what is named, which ends the trip. The context "auto" lets trips pick again."""
        driver = self.driver if driver_name is None else Driver(driver_name, self.driver.store)
        context = self.context if context is None else context_named(context)
        atlas = self._atlas if map_name is None else self._atlas.turned_to(map_name)
        if driver.name == self.driver.name:
            driver = self.driver
        if (atlas, driver, context) != (self._atlas, self.driver, self.context):
            self._atlas, self.driver, self.context = atlas, driver, context
            self.current = None

    def find(self, text: str, limit: int = 10) -> list[Place]:
        return self._briefing().whereabouts.find(text, limit)

    def resolve(self, text: str | Place) -> Place:
        check_place(text)
        return self._briefing().whereabouts.resolve(text)

    def occasion(self) -> Occasion:
        """A trip of unknown length that leaves now."""
        road_map = self.road_map
        return Occasion(road_map.info.drives_on_left, self.context, road_map.now())

    def outlook(self) -> Outlook:
        """The context in force now, and its weights."""
        return self.driver.outlook(self.occasion())

    def weights(self) -> Vector:
        return self.outlook().weights

    def plan(self, request: Request, on_first_route: OnFirstRoute | None = None) -> Plan:
        """Start a trip. `on_first_route` gets a plan of route A alone, before the rest is found."""
        self.current = None  # whatever happens, a Select must not reach the trip before
        briefing = self._briefing()
        resolve = briefing.whereabouts.resolve
        avoids, bans = briefing.whereabouts.avoids, briefing.bans
        if request.avoid:
            asked = (avoid_at(resolve(place)) for place in request.avoid)
            avoids = tuple(dict.fromkeys((*avoids, *asked)))
        itinerary = Itinerary(
            resolve(request.start),
            resolve(request.end),
            tuple([Via(resolve(place), stop) for place, stop in request.vias]),
            request.depart or self.road_map.now(),
            avoids,
            bans.union(map(Ban, request.ban)) if request.ban else bans,
        )
        outlook = briefing.outlook(self.context, itinerary)
        weights = outlook.weights if request.weights is None else request.weights
        router = self._atlas.router
        if request.best_order:
            itinerary = router.in_best_order(itinerary, weights)
        explicit = request.weights is not None
        trip = router.trip(itinerary)
        plan = Plan(itinerary, trip, weights, outlook.context, explicit, request.routes)
        return self._offer_routes(plan, briefing, on_first_route)

    def avoid(self, place: str | Place, remove: bool = False) -> Plan:
        """Plan the trip again without a road, or with it again. The old routes are withdrawn."""
        old = self._open_plan()
        wanted, avoids = avoid_at(self.resolve(place)), old.itinerary.avoids
        if remove:
            lifted = avoids_like(wanted, avoids)
            if not lifted:
                raise NotFound(f"This trip does not avoid {wanted.place.label}.")
            avoids = tuple(avoid for avoid in avoids if avoid not in lifted)
        elif len(avoids) >= MAX_AVOIDS:
            raise BadRequest(f"A trip can avoid at most {MAX_AVOIDS} roads.")
        elif wanted not in avoids:
            avoids = (*avoids, wanted)
        itinerary = replace(old.itinerary, avoids=avoids)
        plan = replace(old, itinerary=itinerary, trip=self._atlas.router.trip(itinerary), offers=[])
        return self._offer_routes(plan, self._briefing())

    def tweak(self, route_id: str, want: Want) -> Offer | None:
        """The next route that does better in that respect; None if no sensible one does."""
        from engine.tweaks import tweak

        plan = self._open_plan()
        parent = plan.offer(route_id)
        route = tweak(plan.trip, plan.weights, parent.route, want)
        return None if route is None else plan.add(route, want, parent.id)

    def tradeoff(self, a: Vector, b: Vector) -> list[Route]:
        """The routes that are best for some mix of two measures. `add` puts one on show."""
        from engine.tradeoff import tradeoff

        return tradeoff(self._plan().trip, a, b)

    def add(self, route: Route) -> Offer:
        return self._open_plan().add(route)

    def explain(self, route_id: str, against_id: str) -> Vector:
        """By feature, the minutes by which one route costs more than another."""
        plan = self._plan()
        route, against = plan.offer(route_id).route, plan.offer(against_id).route
        return plan.weights * (route.features - against.features)

    def select(self, route_id: str, learn: bool = True) -> Lesson:
        """Take a route, once a trip. By the time that this returns, the choice is on disk."""
        plan = self._open_plan()
        offer = plan.offer(route_id)
        if learn and not plan.explicit:
            lesson = self.driver.learn(self.decision(plan, offer))
        else:
            outlook = self._briefing().outlook(self.context, plan.itinerary)
            lesson = Lesson(outlook.weights, outlook.weights, self.driver.choices, outlook.context)
        plan.selected, self._last_lesson = offer, lesson
        return lesson

    def cancel(self) -> None:
        self.current = None

    def undo(self) -> Lesson:
        """Take back the driver's last choice. If it was this trip's, another can be made."""
        lesson = self.driver.undo(self.occasion())
        if self.current and self._last_lesson and self._last_lesson.entry == lesson.entry:
            self.current.selected = None
        return lesson

    def _briefing(self) -> Briefing:
        state, road_map, briefing = self.driver.state(), self.road_map, self._briefed
        if briefing is None or briefing.state is not state or briefing.road_map is not road_map:
            briefing = self._briefed = Briefing(self.driver, state, road_map)
        return briefing

    def _offer_routes(
        self, plan: Plan, briefing: Briefing, on_first_route: OnFirstRoute | None = None
    ) -> Plan:
        from engine.alternatives import offer_routes, route_a

        plan.add(route_a(plan.trip, plan.weights, plan.explicit))
        if on_first_route:
            on_first_route(replace(plan, offers=list(plan.offers)))
        if plan.routes_wanted > 1:
            outlook = briefing.outlook(self.context, plan.itinerary)
            crowd = None if plan.explicit else briefing.crowd(outlook)
            for route in offer_routes(plan.trip, plan.weights, plan.routes_wanted, crowd)[1:]:
                plan.add(route)
        self.current = plan
        return plan

    def decision(self, plan: Plan, taken: Offer) -> Decision:
        itinerary, info = plan.itinerary, self.road_map.info
        context, filed_under = filing(self.driver.model, self.context)
        return Decision(
            routes=tuple(tuple(offer.route.features.tolist()) for offer in plan.offers),
            taken=[offer.id for offer in plan.offers].index(taken.id),
            places=tuple(itinerary.places),
            depart=itinerary.depart.replace(tzinfo=None),
            map=info.name,
            drives_on_left=info.drives_on_left,
            passes=tuple(i for i, via in enumerate(itinerary.vias, 1) if not via.stop),
            ids=tuple(offer.id for offer in plan.offers),
            context=context,
            filed_under=filed_under,
        )

    def _plan(self) -> Plan:
        if self.current is None:
            raise BadRequest("There is no trip in hand. Plan one first.")
        return self.current

    def _open_plan(self) -> Plan:
        plan = self._plan()
        if plan.selected:
            raise BadRequest(f"Route {plan.selected.id} has been selected. Plan another trip.")
        return plan
