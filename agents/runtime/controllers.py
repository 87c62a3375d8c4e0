"""The record that says who plays each fighter, and holds the agents' working memory."""

from enum import IntEnum
from typing import Annotated

from ...sim.core.records import Int8, Int16, Int32, Record, Slots
from ...sim.core.state import MAX_FIGHTERS, MAX_QUESTIONS, MAX_STATE_BYTES
from ..learned.network import Workspace
from ..search.notebook import Notebook
from ..search.race import Contender, Race
from ..tactics.interpreter import MAX_ORDERS, Playbook

# Besides a program of the playbook, a fighter's active script may be one of these.
AT_RANDOM = -1
PAUSE = -2  # the inner loop stops, for search, a network or Python

MAX_OPENINGS = 9


class Kind(IntEnum):
    PLANNED = -1  # one turn is set in `Controllers.plan`, and its script does the rest
    NONE = 0
    SCRIPTED = 1  # a program, or chance
    SEARCH = 2
    LEARNED = 3
    MASTER = 4
    STUDENT = 5  # a policy in training, whose decisions go into `Controllers.notebook`


class Controller(Record):
    network: int  # the address of its policy's `Network`, or 0
    rollouts: Int32
    script: Int16  # how it plays if scripted, and in its own team's rollouts
    assumed_script: Int16  # how it plays in other teams' rollouts
    first_of_kind: Int16  # the first of the fighters who share its name
    kind: Int8
    external: bool  # Python answers for it; its agent, if it has one, only suggests


class Candidate(Record):
    """An answer under study, and its gain over the default answer on the same dice."""

    gain: float
    squares: float
    choice: Int16
    plain: bool  # in its rollouts, the team's searching fighters play as `basic`


class Search(Record):
    """The search of one decision. It may last several calls."""

    key: int
    baseline: float  # the value of the default answer on the current sample's dice
    steps: int  # taken by its rollouts so far
    under_way: bool
    plain: bool  # the race has restarted from `basic`, which now plays in every rollout
    default: Int16
    count: Int16  # of candidates still in the race
    cursor: Int16  # the next of them to try these dice, or -1 for the default
    samples: Int32
    checkpoint: Int32
    rollouts_left: Int32
    candidates: Annotated[Slots[Candidate], MAX_FIGHTERS]
    root: Annotated[Slots[Int8], MAX_STATE_BYTES]


class StandingOrder(Record):
    program: Int16
    takers: Annotated[Slots[bool], MAX_FIGHTERS]  # who can follow it


class Portfolio(Record):
    """What `master` knows of the scenario."""

    secrets: int  # a mask of the questions whose answers are hidden
    count: Int16
    orders: Annotated[Slots[StandingOrder], MAX_ORDERS]


class Stage(IntEnum):
    """What `master` is racing."""

    DIRECTIVES = 0
    ANSWERS = 1
    TURNS = 2


class Deliberation(Record):
    """A decision of `master`. Its root, its default and whether it is under way are kept in `Search`."""

    key: int  # of the race's dice
    reserve: float  # rollouts left for the later races of the plan, or of the question
    early_steps: int  # taken by the race's rollouts before their evaluation, and after it
    late_steps: int
    revisions: Int16  # races of directives so far
    stage: Int8
    to_the_end: bool  # the rollouts of this sample go on after their evaluation
    shortlist: Annotated[Slots[Int16], MAX_ORDERS]
    openings: Annotated[Slots[Contender], MAX_OPENINGS]  # the answers for which follow-ups are tried
    times_asked: Annotated[Slots[Int8], MAX_QUESTIONS]
    race: Race


class Controllers(Record):
    given: Int16  # an answer that the loop has yet to play, or NO_ANSWER
    suggested: Int16  # what the agent of an external fighter would answer, or NO_ANSWER
    active_scripts: Annotated[Slots[Int16], MAX_FIGHTERS]  # for the inner loop: a program, AT_RANDOM or PAUSE
    fighters: Annotated[Slots[Controller], MAX_FIGHTERS]
    chances: float  # the sum of a planned fighter's win chances in the fights that its network has cut short
    plan_round: Int16
    plan: Annotated[Slots[Int16], MAX_QUESTIONS]  # the answer to each question, the first time that it is put
    playbook: Playbook
    search: Search
    portfolio: Portfolio
    deliberation: Deliberation
    notebook: Notebook
    workspace: Workspace
