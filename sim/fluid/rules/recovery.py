"""After a fight (4.4.3, 4.5): how haemorrhages end, what lasts, care, and what rest gives back."""

from ...core.decisions import has, option
from ...core.ending import aftermath
from ...core.events import Common, emit, unlog
from ...core.rule import cold, implements, inlined, rule
from ...core.state import NOBODY, Status
from ...core.ties import wins_tie
from ...mechanics.casualties import put_out, set_active
from ...mechanics.field import nearest_foe
from ...mechanics.recovery import carry_over, recover
from ..events import Event
from ..questions import ARMS, Arm
from ..rulings import Aftercare
from ..state import MAX_WOUNDS, STATS, FluidFight, FluidFighter, Phase, Purpose, Tally, Use
from .body import is_on_field, wound_penalty
from .d10 import roll_d10
from .healing import care_burden, come_round, give_care, needs_care, pause, sleep
from .rolling import best_split, count_advantages, dice_among, result_of, roll_attempt
from .sanity import dead_allies
from .spells import TIME_ROUNDS, row_needed, spell_band
from .survival import DAY, HOUR, begin_survival_test, conclude_survival, conclude_will
from .traits import attempt_on, flaw_total, medicine_stat
from .wounds import just_drops

LONGEST_BLEEDING = 100  # tests, each harder than the last; nobody lasts so many
MOST_NIGHTS = 366
ROUNDS_A_MINUTE = 10
LONG_PAUSE = 4  # short ones


@implements(aftermath)
@inlined
def _aftermath(fight: FluidFight) -> None:
    if fight.any_dying:
        _settle_haemorrhages(fight)


@cold
def _settle_haemorrhages(fight: FluidFight) -> None:
    """Those who hold the field tend their own. Every haemorrhage that goes on then runs its course."""
    fight.testing = False
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.attempt.use = Use.MELEE
        if _gives_aftercare(fight, fighter):
            _ready_medicine(fight, fighter)
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.dying and is_on_field(fighter):
            tend(fight, fighter)
        if fighter.dying:
            _bleed_after_fight(fight, fighter)


@rule
def _gives_aftercare(fight: FluidFight, fighter: FluidFighter) -> bool:
    sheet, ruled = fight.sheets[fighter.index], fight.rules.aftercare
    is_medic = sheet.suited[Use.MEDICINE] & sheet.strengths != 0
    allowed = ruled == Aftercare.ANYONE or (ruled == Aftercare.MEDIC and is_medic)
    return fighter.active and not sheet.helpless and allowed and nearest_foe(fight, fighter) == NOBODY


@rule
def _bleed_after_fight(fight: FluidFight, fighter: FluidFighter) -> None:
    """The tests may be many, so the replay gets one line for them all."""
    logged, status, tests = fight.log.count, fighter.status, fighter.tallies[Tally.SURVIVAL_TESTS]
    bleed_out(fight, fighter)
    unlog(fight, logged)
    tests = fighter.tallies[Tally.SURVIVAL_TESTS] - tests
    emit(fight, Event.BLEEDS_ON, fighter.index, tests=tests, fate=int(fighter.status == Status.DEAD))
    if fighter.status != status:
        emit(fight, Common.STATUS, fighter.index, status=fighter.status)


@implements(carry_over)
def _carry_over(fight: FluidFight, fighter: FluidFighter, before: FluidFighter) -> None:
    """Wounds, shocks, spent stats and spells, and damaged gear last. So does having had the day's care and pauses."""
    sheet = fight.sheets[fighter.index]
    for stat in range(STATS):
        fighter.stats[stat] = before.stats[stat]
    for arm in range(ARMS):
        fighter.scores[arm] = before.scores[arm]
        fighter.usable &= ~option(arm, before.scores[arm] == 0 and sheet.weapons[arm].score > 0)
    if not has(fighter.usable, fighter.weapon):
        fighter.weapon = Arm.BARE_HANDS
    for slot in range(MAX_WOUNDS):
        wound, old = fighter.wounds[slot], before.wounds[slot]
        wound.score, wound.part, wound.lasting = old.score, old.part, old.lasting
    fighter.armour, fighter.rested, fighter.treated = before.armour, before.rested, before.treated
    fighter.wound_count, fighter.wound_total = before.wound_count, before.wound_total
    fighter.tallies[Tally.WOUND_POINTS] = before.wound_total
    fighter.unconscious, fighter.out_for, fighter.bleeding = before.unconscious, before.out_for, before.bleeding
    if fighter.status == Status.DOWN and fighter.out_for == 0 and not just_drops(fight, fighter):
        fighter.out_for = HOUR if fighter.unconscious else DAY  # a file put it down, and did not say for how long
    for slot in range(sheet.spell_count):
        fighter.used[slot] = min(before.used[slot], sheet.spells[slot].prepared)
    fighter.mind.san_lost, fighter.mind.trauma = before.mind.san_lost, before.mind.trauma
    fight.supernatural |= before.mind.san_lost + before.mind.trauma > 0
    fight.any_dying |= fighter.dying
    if fighter.status == Status.STANDING and not sheet.helpless:
        _ready_medicine(fight, fighter)


@rule
def _ready_medicine(fight: FluidFight, healer: FluidFighter) -> None:
    """Ready its test of medicine now, so that the order in which the party recovers changes nothing."""
    sheet, attempt = fight.sheets[healer.index], healer.attempt
    attempt_on(fight, healer, attempt, Use.MEDICINE, medicine_stat(fight))
    attempt.trait_total += sheet.edge + flaw_total(fight, healer, attempt.suited & sheet.flaws)
    attempt.trait_total -= min(1000, wound_penalty(fight, healer, Use.MEDICINE))
    attempt.burden = int(healer.dying)


@implements(recover)
def _recover(fight: FluidFight, fighter: FluidFighter, minutes: int) -> None:
    """With no time at all, the next fight finds it as the last one left it."""
    fighter.mind.mourned = dead_allies(fight, fighter)
    if minutes == 0 or (fighter.status == Status.DOWN and fighter.out_for == 0):
        return
    set_active(fight, fighter, fighter.status == Status.STANDING)
    tend(fight, fighter)
    bleed_out(fight, fighter)
    if fighter.status != Status.DEAD:
        rest(fight, fighter, minutes)
    fighter.prone = False
    fighter.adrenaline = False
    fighter.criticals = fighter.fumbles = fighter.tallies[Tally.SURVIVAL_TESTS] = 0


@rule
def tend(fight: FluidFight, patient: FluidFighter) -> None:
    """The day's one test of medicine, by the party's best medic. One who is bleeding treats only itself."""
    if not needs_care(patient, patient):
        return
    best, most = NOBODY, 0
    for index in range(fight.setup.fighter_count):
        healer = fight.fighters[index]
        able = healer.attempt.use == Use.MEDICINE and (healer.attempt.burden == 0 or index == patient.index)
        worth = 200 * (healer.attempt.value + healer.attempt.trait_total) + healer.attempt.trait_total
        better = best == NOBODY or worth > most or (worth == most and wins_tie(fight, patient, index, best))
        if able and healer.team == patient.team and better:
            best, most = index, worth
    if best != NOBODY:
        attempt = fight.fighters[best].attempt
        net = attempt.trait_total - care_burden(fight, patient)
        dice = dice_among(net, best_split(net))
        score = attempt.value + net - dice + roll_d10(fight, patient, Purpose.TEST, dice, fight.rules)
        emit(fight, Event.TENDS, best, patient.index, score=score, rank=result_of(fight, score))
        give_care(fight, fight.fighters[best], patient, score)


@rule
def bleed_out(fight: FluidFight, fighter: FluidFighter) -> None:
    """A haemorrhage runs its course, a test a round, with nothing spent on them."""
    fight.phase = Phase.BLEED
    for _ in range(LONGEST_BLEEDING):
        if not fighter.dying:
            break
        fighter.bleeding += 1
        begin_survival_test(fight, fighter, fighter.bleeding - 1)
        while fight.testing:  # a survival test, and perhaps one of VOL
            fight.choices = 0
            count_advantages(fight, fighter, fight.test)
            roll_attempt(fight, fighter, fight.test, best_split(fight.net))
            fight.testing = False
            if fight.test.use == Use.SURVIVAL:
                conclude_survival(fight, fighter)
            else:
                conclude_will(fight, fighter)
    if fighter.dying:
        put_out(fight, fighter, Status.DEAD)
    fight.phase = Phase.OPEN


@rule
def rest(fight: FluidFight, fighter: FluidFighter, minutes: int) -> None:
    """Wounds heal during a coma too. A rest too short for a night is a run of pauses, for the time spent awake."""
    awake = minutes - fighter.out_for
    if fighter.status == Status.DOWN and awake >= 0:
        come_round(fight, fighter)
    elif fighter.status == Status.DOWN:
        fighter.out_for -= minutes
    prepare_spells(fight, fighter, awake)
    night = fight.rules.night_hours * HOUR
    if minutes >= night:
        for _ in range(min(MOST_NIGHTS, 1 + (minutes - night) // DAY)):
            sleep(fight, fighter)
            tend(fight, fighter)
    elif awake > 0:
        pauses = awake // fight.rules.pause_minutes
        pause(fight, fighter, 2 * (pauses // LONG_PAUSE) + int(pauses % LONG_PAUSE > 0))


@rule
def prepare_spells(fight: FluidFight, fighter: FluidFighter, minutes: int) -> None:
    """It prepares again those that it used, in the order listed, each in its full time (5.3, 5.6)."""
    sheet, rounds = fight.sheets[fighter.index], max(0, minutes) * ROUNDS_A_MINUTE
    for slot in range(sheet.spell_count):
        spell = sheet.spells[slot]
        each = TIME_ROUNDS[row_needed(fight, fighter, spell, spell.complexity + spell_band(spell.range) + spell.area)]
        count = min(fighter.used[slot], rounds // each)
        fighter.used[slot] -= count
        rounds -= count * each
