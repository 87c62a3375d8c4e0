"""A question and its answers, by name and as a person reads them."""

from dataclasses import dataclass, field

from ...sim.core.state import Fight
from ...sim.interface.narration import said, spoken
from ...sim.language.translation import tr
from ..scenario import Scenario


@dataclass(frozen=True)
class Question:
    name: str
    fighter: str  # the id of the one who decides
    side: str
    asks_target: bool
    reaction: bool  # it answers another's move or a roll
    text: str = field(compare=False)


@dataclass(frozen=True)
class Action:
    """An answer to a question."""

    question: str
    name: str  # an option's, or a fighter's id
    asks_target: bool = field(repr=False)
    text: str = field(compare=False, repr=False)
    code: tuple[int, int] = field(repr=False)  # the engine's numbers for the question and the answer


def _topic(scenario: Scenario, question: int) -> str:
    return spoken(next(known for known in scenario.mode.questions if known == question))


def question_of(scenario: Scenario, fight: Fight) -> Question:
    decider = scenario.fighters[fight.decider]
    ask = next(known for known in scenario.mode.questions if known == fight.question).declaration
    return Question(
        name=_topic(scenario, fight.question),
        fighter=decider.id,
        side=scenario.sides[decider.side].name,
        asks_target=fight.asks_target,
        reaction=ask.reaction,
        text=tr(ask.prompt, fighter=decider.label),
    )


def action_of(scenario: Scenario, fighter: int, question: int, answer: int) -> Action:
    if options := scenario.mode.questions[question]:
        option = options(answer)
        name = spoken(option)
        text = scenario.mode.vocabulary.label(option, scenario.fighters[fighter].shown) or said(option)
    else:
        name, text = scenario.fighters[answer].id, scenario.fighters[answer].label
    return Action(_topic(scenario, question), name, options is None, text, (question, answer))
