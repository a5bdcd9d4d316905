"""The answer to each request of `byway session`."""

from typing import Any

from engine.features import by_key, checked_weights
from profiles.advisor import Advisor
from profiles.plan import DEFAULT_ROUTES, Plan, Request
from tui.cli.advice import announce_if_new
from tui.cli.find import found_places
from tui.cli.session_requests import read_via, read_want
from tui.exports.listing import listing
from tui.exports.places import places_document
from tui.exports.plans import plan_document
from tui.wording.times import parse_departure
from tui.wording.tweaks import no_better_route, tweak_outcome
from tui.wording.units import Units
from tui.wording.weights import after_select

Fields = dict[str, Any]


class Conversation:
    """Has a method for each request, which takes its fields as `read_request` gives them."""

    def __init__(self, advisor: Advisor) -> None:
        self._advisor = advisor
        self._detail = True

    def use(self, fields: Fields) -> Fields:
        advisor = self._advisor
        # Leaving the context out keeps it; null hands it back to the time of departure.
        context = "auto" if fields.get("context", "") is None else fields.get("context")
        advisor.use(fields.get("map"), fields.get("driver"), context)
        if fields.get("driver"):
            announce_if_new(advisor)
        return {
            "map": advisor.map_name,
            "driver": advisor.driver.name,
            "context": advisor.context,
            "new_driver": not advisor.driver.exists,
        }

    def plan(self, fields: Fields) -> Fields:
        routes, weights, depart = fields.get("routes"), fields.get("weights"), fields.get("depart")
        request = Request(
            fields["from"],
            fields["to"],
            vias=[read_via(via) for via in fields.get("via") or ()],
            routes=DEFAULT_ROUTES if routes is None else routes,
            weights=None if weights is None else checked_weights(weights),
            depart=None
            if depart is None
            else parse_departure(depart, self._advisor.road_map.now()),
            avoid=fields.get("avoid") or (),
            ban=fields.get("ban") or (),
            best_order=bool(fields.get("best_order")),
        )
        self._detail = fields.get("detail") is not False
        return self._shown(self._advisor.plan(request))

    def tweak(self, fields: Fields) -> Fields:
        want = read_want(fields["want"])
        new = self._advisor.tweak(fields["route"], want)
        plan = self._advisor.current
        assert plan is not None
        old = plan.offer(fields["route"])
        if new is None:
            message = no_better_route(want, old.id, old.route.features)
        else:
            before, after = old.route.features, new.route.features
            message = tweak_outcome(want, new.id, after, old.id, before, Units.METRIC)
        return self._shown(plan) | {"added": new and new.id, "message": message}

    def avoid(self, fields: Fields) -> Fields:
        return self._shown(self._advisor.avoid(fields["place"], bool(fields.get("remove"))))

    def explain(self, fields: Fields) -> Fields:
        return {"gap": by_key(self._advisor.explain(fields["route"], fields["against"]))}

    def select(self, fields: Fields) -> Fields:
        lesson = self._advisor.select(fields["route"], fields.get("learn") is not False)
        answer = {"weights": by_key(lesson.after), "choices": lesson.choices}
        if lesson.entry is None:
            return answer
        message = after_select(lesson.before, lesson.after, Units.METRIC, lesson.new_contexts)
        return answer | {"message": message}

    def cancel(self, _fields: Fields) -> Fields:
        self._advisor.cancel()
        return {}

    def undo(self, _fields: Fields) -> Fields:
        lesson = self._advisor.undo()
        return {"weights": by_key(lesson.after), "choices": lesson.choices}

    def profile(self, _fields: Fields) -> Fields:
        return {"weights": by_key(self._advisor.weights()), "choices": self._advisor.driver.choices}

    def find(self, fields: Fields) -> Fields:
        return places_document(found_places(self._advisor, fields["text"], fields.get("limit")))

    def _shown(self, plan: Plan) -> Fields:
        return plan_document(plan, listing(plan), self._detail)
