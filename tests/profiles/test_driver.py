from contextlib import suppress
from datetime import timedelta

import numpy as np
import pytest
from msgspec.structs import replace

from engine.features import FASTEST, Feature, vector
from engine.itinerary import Via
from engine.priors import CAPS, default_weights
from maps.errors import BadRequest, NotFound
from maps.place import Place
from profiles import contexts, recall
from profiles.driver import Driver, driver_names
from profiles.portrait import Basis, portrait
from profiles.tastes import mirrored
from profiles.tuning import with_bound, with_presets, without_bound
from tests.profiles.made_up import (
    HATES_HIGHWAYS,
    HATES_SIGNALS,
    MONDAY,
    NOW,
    SATURDAY,
    decision,
    regret,
    routes,
    teach,
)

ON_LEFT = NOW._replace(drives_on_left=True)
LEFT, RIGHT, U_TURN = Feature.LEFT_TURNS, Feature.RIGHT_TURNS, Feature.U_TURNS


def weights(driver, **occasion):
    return driver.outlook(NOW._replace(**occasion)).weights


def bound(driver, feature, low, high, on_left=False, context=""):
    driver.tune(lambda tuning: with_bound(tuning, feature, low, high, on_left, context))


def test_a_new_driver_has_the_default_weights_for_either_side(anna):
    assert np.array_equal(weights(anna), default_weights(drives_on_left=False))
    assert np.array_equal(anna.outlook(ON_LEFT).weights, default_weights(drives_on_left=True))
    assert not anna.exists and driver_names() == []


def test_undo_restores_each_earlier_weight_exactly(anna, random):
    earlier = [weights(anna)]
    earlier += [teach(anna, HATES_SIGNALS, 1, random).after for _ in range(5)]
    for choices in reversed(range(5)):
        lesson = Driver("anna").undo(NOW)
        assert lesson.choices == choices
        assert np.array_equal(lesson.after, earlier[choices])
    with pytest.raises(BadRequest, match="no choice"):
        anna.undo(NOW)


def test_the_same_history_gives_the_same_weights_however_it_came_about(anna, random):
    teach(anna, HATES_SIGNALS, 6, random)
    for entry in anna.history():
        teach(Driver("ben"), HATES_HIGHWAYS, 1, random)
        Driver("ben").undo(NOW)
        Driver("ben").learn(entry.decision)
    ben = Driver("ben")
    assert ben.model == anna.model
    assert np.array_equal(*(each.crowd(each.model, each.outlook(NOW)) for each in (anna, ben)))


def test_a_dread_of_crossing_traffic_is_mirrored_where_traffic_keeps_left(anna, random):
    hidden = FASTEST + vector(right_turns=1.5, u_turns=1.5)
    learned = teach(anna, hidden, 12, random, drives_on_left=True).after
    assert learned[RIGHT] > 2 * learned[LEFT]
    assert np.array_equal(weights(anna), mirrored(learned, drives_on_left=True))


def test_a_drive_counts_once(anna, random):
    drive = decision(routes(random), 2, random, source="track 1")
    first, second = anna.learn(drive), anna.learn(drive)
    assert first.entry and second.entry is None
    assert anna.choices == 1 and anna.has_learned_from("track 1")
    anna.undo(NOW)
    assert not anna.has_learned_from("track 1")


def test_taking_the_only_route_teaches_nothing(anna, random):
    lesson = anna.learn(decision(routes(random, 1), 0, random))
    assert np.array_equal(lesson.before, lesson.after) and lesson.choices == 1


def test_a_daily_trip_counts_for_a_few_and_crowds_nothing_out(random):
    commute = decision(routes(random), 1, random)
    made = [decision(routes(random), 0, random) for _ in range(3)] + [commute] * 200
    kept = recall.worth_keeping([recall.Memory(n, each) for n, each in enumerate(made)])
    assert [choice.trust for choice in kept.values()][:3] == [1, 1, 1]
    assert 2 < sum(choice.trust for choice in kept.values()) - 3 < 4


def test_rows_are_bounded_but_a_rare_lesson_is_kept(random):
    with_ferry = routes(random)
    with_ferry[0, Feature.FERRY_KM] = 2
    made = [decision(with_ferry, 1, random)]
    made += [decision(routes(random), 0, random) for _ in range(300)]
    kept = recall.worth_keeping([recall.Memory(n, each) for n, each in enumerate(made)])
    assert [memory.number for memory in kept] == [0, *range(301 - recall.LATEST, 301)]


def test_a_taste_that_changes_is_followed(anna, random):
    teach(anna, HATES_SIGNALS, 30, random)
    learned = teach(anna, HATES_HIGHWAYS, 10, random).after
    assert regret(learned, HATES_HIGHWAYS) < regret(HATES_SIGNALS, HATES_HIGHWAYS) / 4


def test_a_named_context_starts_from_the_general_model_and_leaves_it_alone(anna, random):
    general = teach(anna, HATES_SIGNALS, 10, random).after
    assert np.array_equal(weights(anna, context="towing"), general)
    assert (
        regret(teach(anna, HATES_SIGNALS, 1, random, context="towing").after, HATES_SIGNALS) < 0.02
    )
    teach(anna, HATES_HIGHWAYS, 10, random, context="towing")
    assert regret(weights(anna, context="Towing"), HATES_HIGHWAYS) < 0.02
    assert np.array_equal(weights(anna), general)
    assert anna.contexts() == ["towing"]


def two_minds(driver, random, second):
    for _ in range(15):
        teach(driver, HATES_SIGNALS, 1, random)
        teach(driver, HATES_HIGHWAYS, 1, random, **second)


def test_weekends_get_a_model_of_their_own_which_can_be_overridden(anna, random):
    two_minds(anna, random, {"depart": SATURDAY})
    assert sorted(anna.contexts()) == ["weekday mornings", "weekends"]
    sunday = SATURDAY + timedelta(days=1)
    assert regret(weights(anna), HATES_SIGNALS) < 0.02
    assert regret(weights(anna, depart=sunday), HATES_HIGHWAYS) < 0.02
    assert np.array_equal(weights(anna, context="weekends"), weights(anna, depart=sunday))
    assert anna.outlook(NOW._replace(depart=MONDAY.replace(hour=20))).context == ""

    mornings = weights(anna)
    lesson = teach(anna, HATES_HIGHWAYS, 1, random, filed_under="weekends")
    assert lesson.context == "weekends" and anna.model.contexts["weekends"].choices == 16
    assert np.array_equal(weights(anna), mornings)

    anna.tune(lambda tuning: replace(tuning, automatic_contexts=False))
    assert anna.contexts() == []


def test_long_trips_get_a_model_of_their_own(anna, random):
    two_minds(anna, random, {"km": 40})
    assert sorted(anna.contexts()) == ["long trips", "short trips"]
    assert regret(weights(anna, span_km=50), HATES_HIGHWAYS) < 0.02
    assert regret(weights(anna, span_km=3), HATES_SIGNALS) < 0.02


def test_a_driver_with_one_taste_is_not_split(anna, random):
    for _ in range(30):
        depart = MONDAY + timedelta(hours=int(random.integers(168)))
        teach(anna, HATES_SIGNALS, 1, random, depart, km=random.uniform(1, 40))
        assert anna.contexts() == []


@pytest.mark.parametrize("learner", ["byway", "paper"])
def test_a_pin_and_a_bound_hold_against_any_choices_and_through_undo(anna, random, learner):
    anna.tune(lambda tuning: replace(tuning, learner=learner))
    teach(anna, HATES_SIGNALS, 3, random)
    bound(anna, Feature.SIGNALS, 0, 0.1)
    bound(anna, LEFT, 2, 2)
    for learned in (anna.undo(NOW).after, teach(anna, HATES_SIGNALS, 6, random).after):
        assert learned[LEFT] == 2 and learned[Feature.SIGNALS] <= 0.1
        assert learned[Feature.TIME_MIN] == 1
        assert learned[LEFT] <= learned[RIGHT] + learned[U_TURN] + 1e-9


def test_lifting_a_pin_gives_back_what_was_learned(anna, random):
    learned = teach(anna, HATES_SIGNALS, 4, random).after
    bound(anna, Feature.SIGNALS, 0, 0)
    anna.tune(lambda tuning: without_bound(tuning, Feature.SIGNALS, drives_on_left=False))
    assert np.array_equal(weights(anna), learned)


def test_a_pin_in_one_context_holds_there_alone(anna, random):
    bound(anna, Feature.TOLL_KM, 5, 5, context="private")
    general = teach(anna, HATES_SIGNALS, 5, random).after
    assert general[Feature.TOLL_KM] < 1
    private = weights(anna, context="private")
    assert private[Feature.TOLL_KM] == 5 and regret(private, HATES_SIGNALS) < 0.03


@pytest.mark.parametrize(
    ("feature", "low", "high", "reason"),
    [
        (RIGHT, 2, 2, "right_turns would be at least 2 and u_turns at most 1"),
        (Feature.SIGNALS, 2, 1, "cannot be at least 2 and at most 1"),
        (Feature.SIGNALS, 99, 99, "at most 3 minutes"),
        (Feature.SIGNALS, -1, -1, "zero or more"),
        (Feature.SIGNALS, np.nan, np.nan, "finite"),
        (Feature.TIME_MIN, 2, 2, "always 1"),
    ],
)
def test_a_contradiction_is_refused_with_its_reason(anna, feature, low, high, reason):
    bound(anna, U_TURN, 1, 1)
    before = anna.model
    with pytest.raises(BadRequest, match=reason):
        bound(anna, feature, low, high, on_left=True)
    assert anna.model == before


@pytest.mark.parametrize("learner", ["byway", "paper"])
@pytest.mark.parametrize("seed", range(4))
def test_any_bounds_are_either_refused_or_kept(anna, seed, learner):
    random = np.random.default_rng(seed)
    anna.tune(lambda tuning: replace(tuning, learner=learner))
    teach(anna, HATES_SIGNALS, 2, random)
    kept = {}
    for feature in map(Feature, random.permutation(np.arange(1, len(Feature)))):
        value = float(CAPS[feature] * random.choice([0, 0.3, 1, 1]))
        limits = [(value, value), (value, None), (0, value)][random.integers(3)]
        with suppress(BadRequest):
            bound(anna, feature, *limits)
            kept[feature] = limits
    assert len(kept) > 10
    for feature, (low, high) in kept.items():
        assert low <= weights(anna)[feature] <= (np.inf if high is None else high)


def test_a_preset_is_a_start_that_choices_can_wear_away(anna, random):
    anna.tune(lambda tuning: with_presets(tuning, ["avoids highways"], drives_on_left=False))
    assert weights(anna)[Feature.MOTORWAY_KM] > 1
    assert teach(anna, FASTEST, 15, random).after[Feature.MOTORWAY_KM] < 0.3


@pytest.mark.parametrize("on_left", [False, True])
def test_dreading_left_turns_means_left_turns_on_the_map_in_use(anna, on_left):
    anna.tune(lambda tuning: with_presets(tuning, ["dreads-left-turns"], on_left))
    start = weights(anna, drives_on_left=on_left)
    assert start[LEFT] > 0.6 > start[RIGHT]


def test_a_portrait_gives_the_grounds_of_each_weight(anna, random):
    shown = np.array([vector(time_min=10, left_turns=6), vector(time_min=11, left_turns=1)])
    anna.learn(decision(shown, 1, random))
    bound(anna, Feature.SIGNALS, 0.5, 0.5)
    seen = portrait(anna, NOW)
    features = (LEFT, RIGHT, Feature.FERRY_KM, Feature.SIGNALS)
    assert [seen.traits[feature].basis for feature in features] == list(Basis)
    assert seen.traits[LEFT].held_by == (1,) and seen.traits[RIGHT].held_by == ()
    assert seen.support == anna.history()
    assert portrait(anna, ON_LEFT).traits[RIGHT].held_by == (1,)


def test_saved_places_are_known_in_any_case(anna):
    anna.save_place("Home", Place("a", 1, 2))
    anna.save_place(" home", Place("b", 3, 4))
    assert anna.settings.places == {"home": Place("b", 3, 4)}
    anna.remove_place("HOME")
    with pytest.raises(NotFound):
        anna.remove_place("home")


def test_recent_trips_are_distinct_and_newest_first(anna, random):
    a, b, c = (Place(name, 50, 6 + i / 10) for i, name in enumerate("abc"))
    for places in ((a, b), (a, b, c), (a, b)):
        passes = (1,) if len(places) > 2 else ()
        anna.learn(decision(routes(random), 0, random, places=places, passes=passes, map="m"))
    assert anna.recent_trips() == [(a, b, (), "m"), (a, c, (Via(b, stop=False),), "m")]
    assert anna.recent_trips(map_name="other") == []


@pytest.mark.parametrize("name", ["", "  ", "a\x1b[2Jb", "x" * 101, "\udc80"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(BadRequest):
        Driver(name)


def test_between_reviews_of_the_contexts_relearning_changes_nothing(anna, random, monkeypatch):
    monkeypatch.setattr(contexts, "_REVIEWED_EACH_TIME", 0)
    for _ in range(7):
        teach(anna, HATES_SIGNALS, 1, random)
        teach(anna, HATES_HIGHWAYS, 1, random, depart=SATURDAY)
    learned = anna.model
    anna.tune(lambda tuning: tuning)
    assert anna.model == learned and learned.general.choices == 14
