"""Spells, resistance, the counter-shield and the duel (8.2 to 8.4)."""

from ...core.decisions import ask, option
from ...core.dice import roll, roll_dice
from ...core.events import emit, modifier
from ...core.questions import answers
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Gain, Move, Status
from ...mechanics.abilities import granted
from ...mechanics.field import is_foe, is_friend, is_in_blast
from ..events import Event, Reason
from ..questions import Action, Counter, Question, Resistance
from ..state import Enchantment, Peril, Phase, Purpose, Rpg2Fight, Rpg2Fighter, Spell, Tally
from .armour import past_armour, roll_location
from .body import can_react, distraction, end_turn, hindrance, is_moving, is_on_field, lose_action
from .d20 import count_critical, halved, margin_of, roll_under
from .defence import spell_dodge_value
from .hazards import expose, is_exposed, is_rolled
from .healing import give_remedy, would_help
from .tables import FAILED, PART_OF, UNHINGED
from .wounds import cling_to_life, fall, lose_points, wound

BOLT_DIE = 6  # 8.4


@inlined
def spell_of(fight: Rpg2Fight, caster: Rpg2Fighter) -> Spell:
    return fight.sheets[caster.index].spells[caster.reaches_for]


@rule
def can_cast(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """One point is enough, whatever the cost (8.2.1)."""
    return fight.sheets[fighter.index].spell_count > 0 and (fighter.magic > 0 or fight.rules.casting_on_empty)


@rule
def has_raw_magic(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Whether it can raise a shield or throw a bolt. An unhinged mind cannot concentrate (6.5.2)."""
    affords = fighter.magic >= max(1, fight.rules.raw_magic_cost)
    return affords and fighter.sanity > UNHINGED and can_react(fight, fighter)


@rule
def is_rival(fight: Rpg2Fight, fighter: Rpg2Fighter, other: Rpg2Fighter) -> bool:
    return is_foe(fighter, other) and fight.sheets[other.index].magic > 0


@rule
def would_affect(fight: Rpg2Fight, caster: Rpg2Fighter, other: Rpg2Fighter, spell: Spell) -> bool:
    """Whether the spell could change anything for this fighter, range apart."""
    if spell.helpful:
        return would_help(fight, caster, other, spell.remedy)
    if spell.radius > 0 and not spell.reckless and _would_catch_ally(fight, caster, other, spell.radius):
        return False
    return is_foe(caster, other) and (
        is_rolled(spell.damage)
        or spell.state == Enchantment.ASLEEP
        or (spell.state == Enchantment.PARALYSED and other.ailments.paralysed <= 1)
        or (spell.state == Enchantment.HINDERED and other.ailments.hindered <= 1)
        or (spell.effect.kind != Peril.NONE and is_exposed(fight, other, spell.effect.kind))
    )


@cold
def _would_catch_ally(fight: Rpg2Fight, caster: Rpg2Fighter, target: Rpg2Fighter, radius: float) -> bool:
    found = False
    for index in range(fight.setup.fighter_count):
        found |= is_friend(caster, fight.fighters[index]) and is_in_blast(target, fight.fighters[index], radius)
    return found


@rule
def casting_value(fight: Rpg2Fight, mage: Rpg2Fighter, difficulty: int) -> int:
    """POU + magic (8.3.2)."""
    value = modifier(fight, Reason.BASE, fight.sheets[mage.index].casting)
    value += modifier(fight, Reason.DIFFICULTY, difficulty)
    value += hindrance(fight, mage) + distraction(fight, mage)
    return halved(fight, Reason.ON_THE_MOVE, value) if is_moving(mage) and mage.index == fight.actor else value


@rule
def _spend(fight: Rpg2Fight, mage: Rpg2Fighter, cost: int) -> int:
    """Return what its magic points did not cover."""
    paid = min(cost, mage.magic)
    if paid > 0:
        mage.magic -= paid
        mage.tallies[Tally.MAGIC_SPENT] += paid
        emit(fight, Event.SPENDS_MAGIC, mage.index, points=paid, left=mage.magic)
    return cost - paid


@cold
def cast(fight: Rpg2Fight, caster: Rpg2Fighter, target: Rpg2Fighter) -> None:
    """The cost is paid even on a failure (8.3.2). Only a target who is aware of the spell can stop it (8.3.3)."""
    attack, spell = fight.attack, spell_of(fight, caster)
    attack.target = target.index
    attack.overspent = _spend(fight, caster, spell.cost)
    if not spell.helpful:
        caster.target = target.index
        caster.attacks += 1
    value = casting_value(fight, caster, spell.difficulty)
    die = roll(fight, caster, Purpose.MAGIC, 20)
    attack.margin, critical = margin_of(die, value), count_critical(caster, die, value)
    emit(
        fight,
        Event.CASTS,
        caster.index,
        target.index,
        value=value,
        outcome=attack.margin,
        critical=critical,
        weapon=caster.weapon,
        spell=caster.reaches_for,
    )
    if attack.margin == FAILED:
        _pay_overspending(fight, caster)
    elif spell.radius > 0:
        caster.hits += int(not spell.helpful)
        attack.centre, fight.simultaneous, fight.phase = target.index, True, Phase.AREA
    else:
        _reach(fight, caster, target)


@cold
def catch_in_area(fight: Rpg2Fight, caster: Rpg2Fighter) -> None:
    """One step plays one fighter. Each who is caught has its own shield, resistance and damage."""
    attack, spell = fight.attack, spell_of(fight, caster)
    if attack.next_victim == fight.setup.fighter_count:
        fight.simultaneous, fight.phase = False, Phase.WITHDRAW
        _pay_overspending(fight, caster)
        return
    other = fight.fighters[attack.next_victim]
    attack.next_victim += 1
    fits = would_help(fight, caster, other, spell.remedy) if spell.helpful else other.index != caster.index
    if fits and is_on_field(other) and is_in_blast(fight.fighters[attack.centre], other, spell.radius):
        attack.target = other.index
        emit(fight, Event.CAUGHT_IN_AREA, caster.index, other.index)
        _reach(fight, caster, other)


@rule
def _reach(fight: Rpg2Fight, caster: Rpg2Fighter, target: Rpg2Fighter) -> None:
    spell = spell_of(fight, caster)
    if spell.helpful:
        give_remedy(fight, caster, target, spell.remedy)
        _pay_overspending(fight, caster)
    elif has_raw_magic(fight, target):
        ask(fight, target, Question.COUNTER, option(Counter.NO_SHIELD) | option(Counter.SHIELD))
    else:
        _ask_resistance(fight, caster, target)


@answers(Question.COUNTER)
@cold
def choose_counter(fight: Rpg2Fight, target: Rpg2Fighter, choice: int) -> None:
    """A shield needs a better margin than the spell's (8.4). If it fails, the target may still resist."""
    caster = fight.fighters[fight.actor]
    if choice == Counter.SHIELD:
        _spend(fight, target, fight.rules.raw_magic_cost)
        value = shield_value(fight, target)
        if roll_under(fight, Event.COUNTERS, target, caster.index, Purpose.MAGIC, value) != FAILED:
            _pay_overspending(fight, caster)
            return
    _ask_resistance(fight, caster, target)


@rule
def shield_value(fight: Rpg2Fight, target: Rpg2Fighter) -> int:
    return casting_value(fight, target, 0) + modifier(fight, Reason.MARGIN, -fight.attack.margin - 1)


@rule
def _ask_resistance(fight: Rpg2Fight, caster: Rpg2Fighter, target: Rpg2Fighter) -> None:
    """A paralysed fighter cannot dodge, but its will is its own."""
    spell = spell_of(fight, caster)
    aware = target.active and not target.surprised and not fight.sheets[target.index].helpless
    if spell.resistible and (aware if spell.mental else can_react(fight, target)):
        way = Resistance.RESIST if spell.mental else Resistance.DODGE
        ask(fight, target, Question.RESISTANCE, option(Resistance.TAKE_IT) | option(way))
    else:
        _take_effect(fight, caster, target)


@rule
def resistance_value(fight: Rpg2Fight, target: Rpg2Fighter) -> int:
    """ESP + POU less twice the caster's margin, or the dodge of a projectile (8.3.3)."""
    if not spell_of(fight, fight.fighters[fight.actor]).mental:
        return spell_dodge_value(fight, target)
    value = modifier(fight, Reason.BASE, fight.sheets[target.index].will)
    return value + modifier(fight, Reason.MARGIN, -2 * fight.attack.margin)


@answers(Question.RESISTANCE)
@cold
def choose_resistance(fight: Rpg2Fight, target: Rpg2Fighter, choice: int) -> None:
    caster, stopped = fight.fighters[fight.actor], False
    if choice != Resistance.TAKE_IT:
        event = Event.RESISTS_SPELL if choice == Resistance.RESIST else Event.DODGES_MISSILE
        if choice == Resistance.DODGE:
            granted(fight, target, caster.index, Gain.DEFENCE)
        value = resistance_value(fight, target)
        stopped = roll_under(fight, event, target, caster.index, Purpose.DEFENCE, value) != FAILED
    if choice == Resistance.DODGE:
        lose_action(fight, target)
    if stopped:
        _pay_overspending(fight, caster)
    else:
        _take_effect(fight, caster, target)


@rule
def _take_effect(fight: Rpg2Fight, caster: Rpg2Fighter, target: Rpg2Fighter) -> None:
    spell = spell_of(fight, caster)
    caster.hits += int(spell.radius == 0)
    if is_rolled(spell.damage):
        _deal_damage(fight, caster, target, spell)
    if spell.effect.kind != Peril.NONE:
        expose(fight, target, spell.effect, caster.index if target.team != caster.team else NOBODY)
    if spell.state != Enchantment.NONE and target.active:
        _enchant(fight, target, spell)
    _pay_overspending(fight, caster)


@rule
def _deal_damage(fight: Rpg2Fight, caster: Rpg2Fighter, target: Rpg2Fighter, spell: Spell) -> None:
    """A physical spell lands as a projectile does. A mental one takes global hit points."""
    spot = 0 if spell.mental else roll_location(fight, caster, target)
    points = roll_dice(fight, caster, Purpose.DAMAGE, spell.damage)
    emit(fight, Event.SPELL_DAMAGE, caster.index, target.index, spell=caster.reaches_for, points=points)
    by = caster.index if target.team != caster.team else NOBODY
    if spell.mental:
        _take_global_points(fight, target, points, by)
    else:
        wound(fight, target, PART_OF[spot], past_armour(fight, target, caster.index, spot, points, True), by)


@rule
def _take_global_points(fight: Rpg2Fight, victim: Rpg2Fighter, points: int, by: int) -> None:
    lose_points(fight, victim, points, by)
    if victim.hp <= 0:
        cling_to_life(fight, victim)


@rule
def _enchant(fight: Rpg2Fight, target: Rpg2Fighter, spell: Spell) -> None:
    """A state lasts for the rest of this round, and then for its rounds. Sleep lasts for the fight."""
    ailments = target.ailments
    fight.perilous = True
    emit(fight, Event.ENCHANTED, target.index, state=spell.state, rounds=spell.rounds)
    if spell.state == Enchantment.ASLEEP:
        fall(fight, target, Status.DOWN)
    elif spell.state == Enchantment.HINDERED:
        ailments.hindered = max(ailments.hindered, spell.rounds + 1)
    else:
        ailments.paralysed = max(ailments.paralysed, spell.rounds + 1)
        lose_action(fight, target)
        target.helpless, target.in_melee, target.defences, target.footwork = True, False, 0, Move.STAY


@rule
def _pay_overspending(fight: Rpg2Fight, caster: Rpg2Fighter) -> None:
    """Once the spell is done, what was overspent comes off the hit points. It brings a coma at worst (8.2.1)."""
    points = fight.attack.overspent
    if points > 0 and fight.phase != Phase.AREA:
        emit(fight, Event.OVERSPENDS, caster.index, points=points)
        lose_points(fight, caster, points, NOBODY)
        if caster.hp <= 0:
            caster.drained = True
            fall(fight, caster, Status.DOWN)


@cold
def duel(fight: Rpg2Fight, mage: Rpg2Fighter, rival: Rpg2Fighter) -> None:
    """Both test, and the better margin does 1d6 (8.4). A rival who has declared a duel too has now fought it."""
    mage.target = rival.index
    ours, theirs = _throw_bolt(fight, mage, rival), FAILED
    if has_raw_magic(fight, rival):
        theirs = _throw_bolt(fight, rival, mage)
        if rival.action == Action.DUEL and rival.pending:
            end_turn(fight, rival)
            rival.footwork = Move.STAY
    if ours != theirs:
        winner = fight.fighters[mage.index if ours > theirs else rival.index]
        loser = fight.fighters[rival.index if ours > theirs else mage.index]
        winner.hits += 1
        points = roll(fight, winner, Purpose.DAMAGE, BOLT_DIE)
        emit(fight, Event.BOLT, winner.index, loser.index, points=points)
        _take_global_points(fight, loser, points, winner.index)


@rule
def _throw_bolt(fight: Rpg2Fight, mage: Rpg2Fighter, rival: Rpg2Fighter) -> int:
    _spend(fight, mage, fight.rules.raw_magic_cost)
    mage.attacks += 1
    return roll_under(fight, Event.DUELS, mage, rival.index, Purpose.MAGIC, casting_value(fight, mage, 0))
