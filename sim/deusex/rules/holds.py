"""Holds, which immobilise for as long as the victim does not win their test (Test d'Aptitude)."""

from ...core.decisions import ask, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, rule
from ...core.state import NOBODY, Mind, Status
from ...mechanics.casualties import put_out
from ..events import Event
from ..state import Check, DeusExFight, DeusExFighter, Grip, Question, Resistance, Tally
from .d10 import beats


@rule
def seize(fight: DeusExFight, holder: DeusExFighter, victim: DeusExFighter) -> None:
    holder.holding = victim.index
    holder.hold_wins = 1
    holder.tallies[Tally.HOLDS_TAKEN] += 1
    victim.holders += 1
    fight.hold_count += 1
    emit(fight, Event.HOLDS, holder.index, victim.index)


@rule
def let_go(fight: DeusExFight, holder: DeusExFighter, event: int) -> None:
    emit(fight, event, holder.index, holder.holding)
    fight.fighters[holder.holding].holders -= 1
    fight.hold_count -= 1
    holder.holding = NOBODY


@cold
def contest_hold(fight: DeusExFight, holder: DeusExFighter, victim: DeusExFighter) -> None:
    """Equal margins, or two failures, leave the hold as it is."""
    grip, struggle = holder.rolls[Check.COMBAT], victim.rolls[Check.COMBAT]
    if beats(struggle, grip):
        let_go(fight, holder, Event.BREAKS_FREE)
    else:
        holder.hits += int(beats(grip, struggle))
        holder.hold_wins += int(beats(grip, struggle))
        emit(fight, Event.STILL_HELD, holder.index, victim.index)


@rule
def loosen(fight: DeusExFight) -> bool:
    """End the holds of those who are out, routed or held in turn, then let the beaten give in. False if none held."""
    if fight.hold_count == 0:
        return False
    for position in range(fight.order_count):
        holder = fight.fighters[fight.order[position]]
        able = holder.active and not holder.routed
        if holder.holding != NOBODY and not (able and fight.fighters[holder.holding].active):
            let_go(fight, holder, Event.RELEASES)
    for position in range(fight.order_count):
        holder = fight.fighters[fight.order[position]]
        if holder.holding != NOBODY and holder.holders > 0:
            let_go(fight, holder, Event.RELEASES)
    for position in range(fight.order_count):
        holder = fight.fighters[fight.order[position]]
        beaten = holder.holding != NOBODY and 0 < fight.rules.submits_after <= holder.hold_wins
        if beaten and fight.sheets[holder.holding].mind != Mind.MINDLESS:
            give_in(fight, fight.fighters[holder.holding])
    return True


@rule
def give_in(fight: DeusExFight, victim: DeusExFighter) -> None:
    put_out(fight, victim, Status.SURRENDERED)
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].holding == victim.index:
            let_go(fight, fight.fighters[index], Event.RELEASES)


@cold
def ask_about_hold(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """Before anyone declares, a holder may let go and a victim may give in. A routed victim does."""
    if fighter.acted:
        return
    if fighter.holding != NOBODY:
        if fighter.surprised:
            let_go(fight, fighter, Event.RELEASES)
        else:
            ask(fight, fighter, Question.GRIP, option(Grip.KEEP) | option(Grip.RELEASE))
    elif fighter.holders > 0:
        if fighter.routed:
            give_in(fight, fighter)
        else:
            ask(fight, fighter, Question.RESISTANCE, option(Resistance.STRUGGLE) | option(Resistance.SURRENDER))


@answers(Question.GRIP)
def choose_grip(fight: DeusExFight, holder: DeusExFighter, choice: int) -> None:
    if choice == Grip.RELEASE:
        let_go(fight, holder, Event.RELEASES)


@answers(Question.RESISTANCE)
def choose_resistance(fight: DeusExFight, victim: DeusExFighter, choice: int) -> None:
    if choice == Resistance.SURRENDER:
        give_in(fight, victim)
