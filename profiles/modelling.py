"""A driver's whole model: general, automatic and named contexts. It depends only on history.

The general model and the automatic contexts learn from choices made in no named context. A named
context learns from its own, on top of the general ones that came before its last.
"""

from msgspec.structs import replace

from engine.features import Vector
from profiles.contexts import divide, members, since_last_review
from profiles.fitting import Evidence
from profiles.outlook import Outlook
from profiles.recall import Memory, Recall
from profiles.records import Decision, Learned, Model, Situation, Tuning
from profiles.tastes import mirrored
from profiles.tuning import prior_for


def with_choice(model: Model, number: int, decision: Decision, recall: Recall) -> Model:
    """The model once a decision, which is not yet stored, has been learned from."""
    context = decision.context
    own = recall.memories(context, newest=Memory(number, decision))
    count = recall.choices_by_context().get(context, 0) + 1
    if not context:
        is_due = not since_last_review(count)
        situations = _divided(model.tuning, own) if is_due else [s for s, _ in model.automatic]
        return _with_general(model, situations, own, count)
    learned = _named(model.tuning, context, own, recall).learned(count)
    return replace(model, named={**model.named, context: learned})


def relearned(tuning: Tuning, recall: Recall) -> Model:
    counts = recall.choices_by_context()
    general = counts.pop("", 0)
    named = {
        context: _named(tuning, context, recall.memories(context), recall).learned(count)
        for context, count in counts.items()
    }
    memories = recall.memories()
    situations = _divided(tuning, memories[: len(memories) - since_last_review(general)])
    return _with_general(Model(tuning, named=named), situations, memories, general)


def crowd(model: Model, outlook: Outlook, recall: Recall) -> Vector:
    """Imagined drivers who might have made the choices behind an outlook. No LP is solved."""
    tuning, context = model.tuning, outlook.context
    if context in model.named:
        evidence = _named(tuning, context, recall.memories(context), recall)
    else:
        groups = members([situation for situation, _ in model.automatic], recall.memories())
        own = next((group for each, group in groups.items() if each.name == context), None)
        evidence = Evidence(tuning, context, recall.memories() if own is None else own)
    return mirrored(evidence.crowd(), outlook.drives_on_left)


def _named(tuning: Tuning, context: str, own: list[Memory], recall: Recall) -> Evidence:
    return Evidence(tuning, context, own, recall.memories(before=own[-1].number if own else None))


def _divided(tuning: Tuning, memories: list[Memory]) -> list[Situation]:
    splitting = tuning.automatic_contexts and tuning.learner == "byway"
    return divide(memories, prior_for(tuning)) if splitting else []


def _with_general(
    model: Model, situations: list[Situation], memories: list[Memory], count: int
) -> Model:
    tuning = model.tuning

    def learn(context: str, own: list[Memory], count: int) -> Learned:
        return Evidence(tuning, context, own).learned(count)

    groups = members(situations, memories)
    automatic = tuple((each, learn(each.name, own, len(own))) for each, own in groups.items())
    # A context that has bounds, and no choices yet, follows the general model within them.
    named = {context: learned for context, learned in model.named.items() if learned.choices}
    known = {"", *named, *(situation.name for situation in groups)}
    for context in sorted({bound.context for bound in tuning.bounds} - known):
        named[context] = learn(context, memories, 0)
    return Model(tuning, learn("", memories, count), automatic, named)
