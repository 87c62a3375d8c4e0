"""What an agent sees of a Fluid skirmish. Nothing is secret: sheets are known and intentions are announced."""

from ..core.decisions import has, option
from ..core.rule import cold, implements, rule
from ..core.state import NOBODY
from ..interface.observation import metres, observe_system, scaled
from .ai.estimates import mastery
from .ai.magic import quickest, spell_total
from .questions import AFTER_ROLL, ARMS, BEFORE_ROLL, MAX_TRAITS, Action, Area, Arm, Measure, Question
from .rules.advantages import advantages, part_aimed_at
from .rules.body import arm_score, condition_penalty, is_engaged, metres_left, suffers, weapon_stat, wound_penalty
from .rules.rolling import current_part, shortfall
from .rules.sanity import full_san
from .rules.spells import spell_band
from .rules.traits import current_attempt, weapon_skill
from .state import MENTAL_USES, Condition, FluidFight, FluidFighter, FluidFighterObservation, Phase, Stat, Use

POINTS = 10.0
SCORES = 30.0

_PREPARING = 1 << Question.PREPARE | 1 << Question.TRAIT | 1 << Question.SECOND_WEAPON
_PREPARING |= 1 << Question.THRUST | 1 << Question.ZONE | 1 << Question.SPLIT
_OF_BLOW = 1 << Question.EFFECT | 1 << Question.PART
_BLOW_AMOUNTS = 1 << Measure.EFFECT | 1 << Measure.STRENGTH
_SPELL_AMOUNTS = 1 << Measure.INTENSITY | 1 << Measure.PROLONGING
_SHOOTING = 1 << Phase.SHOOT | 1 << Phase.EVADE | 1 << Phase.REVIEW_SHOT | 1 << Phase.LAND_SHOT


@implements(observe_system)
def _observe(fight: FluidFight, viewer: FluidFighter) -> None:
    observation, sheet = fight.observation, fight.sheets[viewer.index]
    observation.exchange = scaled(fight.exchange, fight.rules.max_actions)
    observation.responding = fight.responding
    observation.metres_left = metres(fight, metres_left(viewer))
    observation.hit_locations = fight.rules.hit_locations
    observation.simple_wounds = fight.rules.simple_wounds
    for arm in range(ARMS):
        if has(sheet.arms, arm):
            seen = observation.arms[arm]
            seen.ready = has(viewer.usable, arm)
            seen.dropped = has(viewer.dropped, arm)
            seen.score = scaled(viewer.scores[arm], 3.0)
            seen.skill = scaled(mastery(fight, viewer, arm), 20.0)
            seen.range = metres(fight, sheet.weapons[arm].range)
    for slot in range(MAX_TRAITS):
        observation.traits[slot] = scaled(sheet.traits[slot].score, 5.0)
    victim = NOBODY
    if fight.choices > 0 and fight.decider == viewer.index:
        victim = _observe_choice(fight, viewer)
    for row in range(fight.setup.fighter_count):
        _observe_fighter(fight, viewer, fight.fighters[fight.row_fighters[row]], fight.rows[row])
        fight.rows[row].is_victim = fight.row_fighters[row] == victim
    if fight.supernatural:
        _observe_magic_and_sanity(fight, viewer)


@cold
def _observe_magic_and_sanity(fight: FluidFight, viewer: FluidFighter) -> None:
    sheet = fight.sheets[viewer.index]
    for slot in range(sheet.spell_count):
        spell, seen = sheet.spells[slot], fight.observation.spells[slot]
        total = spell_total(fight, viewer, slot, spell_band(spell.range), spell.area, quickest(fight, viewer, slot))
        seen.effect[spell.effect] = 1.0
        seen.total = scaled(total, 20.0)
        seen.range = metres(fight, spell.range)
        seen.area = scaled(spell.area, Area.CITY)
        seen.prepared = scaled(spell.prepared - viewer.used[slot], 5.0)
        seen.chosen = slot == viewer.casting.spell and _is_casting(fight, viewer)
    for place in range(fight.setup.fighter_count):
        fighter, row = fight.fighters[fight.row_fighters[place]], fight.rows[place]
        row.caster = fight.sheets[fighter.index].spell_count > 0
        row.incanting = scaled(fighter.casting.left, 5.0)
        row.ward = scaled(suffers(fight, fighter, Condition.WARDED), 5.0)
        row.blessing = scaled(suffers(fight, fighter, Condition.BLESSED), 5.0)
        row.san_lost = scaled(fighter.mind.san_lost, full_san(fight, fighter))
        row.trauma = scaled(fighter.mind.trauma, POINTS)
        row.horror = scaled(fight.sheets[fighter.index].horror, 6.0)


@rule
def _is_casting(fight: FluidFight, viewer: FluidFighter) -> bool:
    has_chosen = fight.question != Question.ACTION and fight.question != Question.NEXT and fight.action == Action.CAST
    return viewer.casting.left > 0 or (has_chosen and fight.phase == Phase.TURN and fight.actor == viewer.index)


@rule
def _observe_choice(fight: FluidFight, viewer: FluidFighter) -> int:
    """The roll or the blow that the question is about. Return whom it is aimed at."""
    observation, question = fight.observation, fight.question
    measure = option(fight.measure, question == Question.AMOUNT)  # as a mask
    if measure != 0:
        observation.measure[fight.measure] = 1.0
        observation.limit = scaled(fight.limit, 20.0)
    if question == Question.AREA or question == Question.PROLONG or measure & _SPELL_AMOUNTS != 0:
        return fight.heading
    if question == Question.VICTIM or has(measure, Measure.PORTION):
        observation.damage = scaled(fight.blow.pool, 20.0)
        return NOBODY if question == Question.VICTIM else fight.blow.victim
    if has(_OF_BLOW, question) or measure & _BLOW_AMOUNTS != 0:
        observation.damage = scaled(fight.blow.damage, 20.0)
        return fight.blow.victim
    rolled, sharing = question == Question.AFTER or measure & AFTER_ROLL != 0, has(measure, Measure.SHARE)
    if not (rolled or sharing or has(_PREPARING, question) or measure & BEFORE_ROLL != 0):
        return NOBODY
    attempt = current_attempt(fight, viewer)
    part = current_part(fight) if rolled or question == Question.SPLIT or sharing else 0
    if has(MENTAL_USES, attempt.use):
        observation.mind_use[attempt.use - Use.SPELL] = 1.0
    else:
        observation.use[attempt.use] = 1.0
    observation.stat = scaled(attempt.value, 20.0)
    observation.fury = scaled(attempt.fury, POINTS)
    observation.feint = scaled(attempt.feint, POINTS)
    observation.aim = scaled(attempt.aim, POINTS)
    if rolled:
        observation.shortfall = scaled(shortfall(fight, attempt), POINTS)
    else:
        observation.advantages = scaled(advantages(fight, viewer, attempt, part), POINTS)
    return attempt.targets[part]


@rule
def _observe_fighter(
    fight: FluidFight, viewer: FluidFighter, fighter: FluidFighter, row: FluidFighterObservation
) -> None:
    sheet, arm, attempt = fight.sheets[fighter.index], fighter.weapon, fighter.attempt
    row.minion = sheet.minion
    row.initiative = scaled(fighter.initiative, 20.0)
    row.agility = scaled(fighter.stats[Stat.AGI], POINTS)
    row.constitution = scaled(fighter.stats[Stat.CON], POINTS)
    row.weapon_stat = scaled(fighter.stats[weapon_stat(fight, fighter, arm)], POINTS)
    row.weapon_skill = scaled(weapon_skill(fight, fighter, arm), 5.0)
    row.weapon_score = scaled(arm_score(fighter, arm), 3.0)
    row.shoots = fighter.usable & sheet.shooters != 0
    row.armour = scaled(fighter.armour, 3.0)
    row.shield = scaled(arm_score(fighter, Arm.SHIELD), 3.0)
    row.wound_penalty = scaled(wound_penalty(fight, fighter, Use.MELEE), POINTS)
    row.wound_total = scaled(fighter.wound_total, sheet.max_hp)
    row.conditions = scaled(condition_penalty(fight, fighter), 5.0)
    row.prone = fighter.prone
    row.disarmed = fighter.dropped != 0
    row.helpless = sheet.helpless
    row.senseless = fighter.unconscious
    row.high_ground = sheet.high_ground
    row.engaged = fighter.active and is_engaged(fight, fighter)
    row.guarding = fighter.guarding
    row.actions = scaled(fighter.actions, fight.rules.max_actions)
    row.moved = fighter.moved
    row.winded = fighter.winded
    row.helped = scaled(fighter.gift_points + fighter.gift_trait, 5.0)
    row.retries = scaled(fighter.retries, 5.0)
    if fighter.announced or (has(_SHOOTING, fight.phase) and fight.actor == fighter.index):
        part = part_aimed_at(attempt, viewer.index)
        row.announced = 1.0
        row.strikes_me = part != NOBODY
        row.feint = scaled(attempt.feint, POINTS)
        row.fury = scaled(attempt.fury, POINTS)
        row.score = scaled(attempt.scores[max(0, part)], SCORES)
