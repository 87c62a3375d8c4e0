"""RPG 2.0 at the table."""

from ..core.state import NOBODY, Move
from ..interface.at_table import TableRules
from ..interface.narration import spoken
from ..language.names import Vocabulary
from .events import Event
from .format.state_spec import Wounds
from .questions import Action, Posture, Question
from .rules import body, wounds
from .rules.tables import Part
from .state import Phase, Rpg2Fight, Rpg2Fighter


def wound(fight: Rpg2Fight, attacker: Rpg2Fighter, victim: Rpg2Fighter, points: int, part: int) -> None:
    wounds.wound(fight, victim, Part.TORSO if part == NOBODY else part, points, attacker.index)


def end_turn(fight: Rpg2Fight, fighter: Rpg2Fighter, whole_round: bool) -> None:
    """A posture that is already declared keeps its defences."""
    asked = fight.choices > 0 and fight.decider == fighter.index
    if Phase.PERFORM <= fight.phase <= Phase.WITHDRAW:
        struck = fight.attack.target == fighter.index and fight.phase in (Phase.ATTACK, Phase.LAND)
        if fight.actor == fighter.index:
            fight.choices, fight.simultaneous, fight.phase = 0, False, Phase.WITHDRAW
        elif not fighter.active and (struck or asked):
            fight.choices, fight.simultaneous = 0, False
            fight.phase = Phase.FOLLOW_UP if struck else Phase.WITHDRAW
    elif asked:
        fight.choices = 0
        if fight.phase == Phase.DECLARE:
            fighter.action, fighter.posture = Action.WAIT, Posture.NORMAL
    body.end_turn(fight, fighter)
    fighter.footwork, fighter.acted = Move.STAY, True
    fighter.in_melee &= fighter.active


def refresh(fight: Rpg2Fight) -> None:
    """Whoever has delayed is asked again."""
    fight.surveyed = False
    if fight.phase == Phase.NEXT_ACTOR and fight.delayed:
        fight.delayed, fight.cursor = False, 0
        fight.ready_count = sum(fight.fighters[fight.order[place]].pending for place in range(fight.order_count))


TABLE = TableRules(
    openers={Question.ACTION},
    main_reactions={Question.DEFENCE, Question.COUNTER, Question.RESISTANCE},
    asides={Event.INITIATIVE, Event.LOCATION, Event.DAMAGE, Event.PLACES_SHIELD, Event.ARMOUR, Event.AIMS},
    wound=wound,
    end_turn=end_turn,
    refresh=refresh,
    parts=Vocabulary(
        "part", {spoken(part): part for part in Part}, {fr: en.replace("_", " ") for fr, en in Wounds.aliases.items()}
    ),
    needs_part=lambda fight: fight.rules.local_hp,
    totals={"bleeders"},
    passing={"initiative", "weapon", "dropped", "prone", "reloading", "shield_zone", "hindered", "gripped"},
)
