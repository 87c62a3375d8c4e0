"""What a spell does to those whom it catches, and keeping it going (5.5, 5.6)."""

from ...core.decisions import ask, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, rule
from ...core.state import NOBODY, Gain
from ...interface.spec import MOST_ROUNDS
from ...mechanics.abilities import granted
from ..events import Event
from ..questions import Measure, Prolong, Question
from ..state import CONDITIONS, NO_NEED, Condition, FluidFight, FluidFighter, Magic, Phase, Resistance, Stat, Use
from .blows import wound
from .body import defenceless_score, hamper, in_turn_order, protection, set_pace, suffers
from .casting import spell_of
from .healing import mend, stabilise
from .preparing import ask_amount, begin_test, spend
from .ranged import sees_it_coming
from .sanity import lose_san
from .spells import CONDITION_OF, LAST_ROW, TIME_ROUNDS, spell_stat
from .traits import attempt_on, bare_attempt, spare, spare_res
from .wounds import deal


@cold
def next_caught(fight: FluidFight, caster: FluidFighter) -> None:
    """Each rolls against the caster's score. The fight's end waits for the last of them."""
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].beaten:
            _resist(fight, caster, fight.fighters[index])
            return
    fight.simultaneous = fight.strained
    fight.phase = Phase.TURN


@rule
def _resist(fight: FluidFight, caster: FluidFighter, victim: FluidFighter) -> None:
    """Against a spell, a poor dodge can do worse than no defence, as in the book's example."""
    resistance = spell_of(fight, caster).resistance
    victim.beaten = False
    fight.blow.victim = victim.index
    fight.blow.defence = defenceless_score(fight, victim, Stat.VOL if resistance == Resistance.WILL else Stat.AGI)
    fight.phase = Phase.LAND_SPELL
    if resistance == Resistance.DODGE and sees_it_coming(fight, victim):
        bare_attempt(fight, victim, fight.test, Use.DODGE, Stat.AGI)
    elif resistance == Resistance.WILL and not fight.sheets[victim.index].helpless:
        attempt_on(fight, victim, fight.test, Use.RESISTANCE, Stat.VOL)
    else:
        fight.blow.defence = min(fight.blow.defence, fight.release.score - 1)
        return
    fight.blow.defence = NO_NEED
    fight.test.needed = fight.release.score
    begin_test(fight, victim)


@cold
def land_spell(fight: FluidFight, caster: FluidFighter) -> None:
    """Damage, drain and shock amount to the difference of the scores."""
    release, effect, victim = fight.release, spell_of(fight, caster).effect, fight.fighters[fight.blow.victim]
    fight.phase = Phase.NEXT_CAUGHT
    points = min(1, release.score - fight.blow.defence) if release.faint else release.score - fight.blow.defence
    if points <= 0:
        emit(fight, Event.RESISTS, victim.index, defence=fight.blow.defence, score=release.score)
    elif effect == Magic.DAMAGE:
        _blast(fight, caster, victim, points)
    elif effect == Magic.DRAIN:
        _drain(fight, caster, victim, min(points, max(0, victim.hp)))
    elif effect == Magic.SHOCK:
        lose_san(fight, victim, points)
    elif effect == Magic.HEAL:
        _heal(fight, caster, victim, release.strength)
    elif hamper(fight, victim, CONDITION_OF[effect], release.strength, min(MOST_ROUNDS, TIME_ROUNDS[release.row])):
        victim.casters[CONDITION_OF[effect]] = caster.index
        victim.rows[CONDITION_OF[effect]] = release.row
        set_pace(fight, victim)


@rule
def _blast(fight: FluidFight, caster: FluidFighter, victim: FluidFighter, points: int) -> None:
    """A ward counts even against what ignores armour."""
    blow, pierces = fight.blow, spell_of(fight, caster).ignores_armour
    if not pierces:
        granted(fight, victim, caster.index, Gain.ARMOUR)
    armour = suffers(fight, victim, Condition.WARDED) if pierces else protection(fight, victim)
    blow.damage = max(0, points - armour)
    blow.part = NOBODY
    emit(fight, Event.HITS, caster.index, victim.index, points=points, armour=armour, left=blow.damage)
    if blow.damage > 0:
        wound(fight, caster)


@rule
def _drain(fight: FluidFight, caster: FluidFighter, victim: FluidFighter, points: int) -> None:
    """Only RES can be stolen, so it never wounds."""
    caster.hp = min(fight.sheets[caster.index].max_hp, caster.hp + points)
    emit(fight, Event.DRAINS, caster.index, victim.index, points=points, res=caster.hp)
    if points > 0:
        deal(fight, caster, victim, points, NOBODY)


@rule
def _heal(fight: FluidFight, caster: FluidFighter, patient: FluidFighter, points: int) -> None:
    """Wounds first, and then RES."""
    mended = mend(patient, points)
    patient.hp = min(fight.sheets[patient.index].max_hp, patient.hp + points - mended)
    emit(fight, Event.MENDS, caster.index, patient.index, mended=mended, res=patient.hp)
    stabilise(fight, patient)


@cold
def offer_prolonging(fight: FluidFight) -> bool:
    """Ask the caster of the next spell that ended with the last round. False when none is left."""
    for position in range(fight.order_count + fight.setup.fighter_count):
        bearer = in_turn_order(fight, position)
        for condition in range(CONDITIONS):
            if bearer.casters[condition] == NOBODY or bearer.until[condition] >= fight.round_number:
                continue
            caster = fight.fighters[bearer.casters[condition]]
            if bearer.active and caster.active:
                fight.heading = bearer.index
                fight.release.condition = condition
                options = option(Prolong.LET_END) | option(Prolong.SPEND_RES, spare_res(fight, caster) > 0)
                options |= option(Prolong.SPEND_STAT, caster.stats[_stat_for(fight, caster, condition)] > 1)
                ask(fight, caster, Question.PROLONG, options)
                return True
            bearer.casters[condition] = NOBODY
    return False


@rule
def _stat_for(fight: FluidFight, caster: FluidFighter, condition: int) -> int:
    """That of its first spell to give this condition."""
    sheet = fight.sheets[caster.index]
    for slot in range(sheet.spell_count):
        if CONDITION_OF[sheet.spells[slot].effect] == condition:
            return spell_stat(fight, caster, sheet.spells[slot])
    return Stat.MAG


@answers(Question.PROLONG)
@cold
def choose_prolonging(fight: FluidFight, caster: FluidFighter, choice: int) -> None:
    if choice == Prolong.LET_END:
        prolong(fight, caster, 0)
    else:
        fight.spent_from = NOBODY if choice == Prolong.SPEND_RES else _stat_for(fight, caster, fight.release.condition)
        ask_amount(fight, caster, Measure.PROLONGING, min(LAST_ROW, spare(fight, caster, fight.spent_from)))


@cold
def prolong(fight: FluidFight, caster: FluidFighter, points: int) -> None:
    """For all who bear it. Each point is one row past the spell's first duration, however often it is prolonged."""
    condition = fight.release.condition
    row = fight.fighters[fight.heading].rows[condition]
    rounds = min(MOST_ROUNDS, TIME_ROUNDS[min(LAST_ROW, row + points)])
    if points > 0:
        spend(caster, fight.spent_from, points)
        emit(fight, Event.PROLONGS, caster.index, fight.heading, points=points, reserve=fight.spent_from, rounds=rounds)
    for index in range(fight.setup.fighter_count):
        bearer = fight.fighters[index]
        same = bearer.casters[condition] == caster.index and bearer.rows[condition] == row
        if same and bearer.until[condition] < fight.round_number:
            if points > 0 and bearer.active:
                bearer.until[condition] = fight.round_number + rounds - 1
                bearer.hampered_until = max(bearer.hampered_until, bearer.until[condition])
                set_pace(fight, bearer)
            else:
                bearer.casters[condition] = NOBODY
