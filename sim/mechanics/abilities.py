"""Which abilities serve a fighter, what they add up to, and their uses. None of this is in a book.

A system's rules read `bonus_of`, which is a field, so agents may weigh a roll without spending anything. Just before a
real roll they call `face_off` or `granted`, which read the conditions again, spend the uses and name the abilities.
"""

from ..core.decisions import has, option
from ..core.events import Common, emit, unlog
from ..core.rule import clear, cold, inlined, lowest_bit, rule, unlikely
from ..core.state import MAX_QUESTIONS, NOBODY, Ability, Fight, Fighter, Gain, Trigger
from ..interface.conditions import measure
from ..interface.subjects import Subject, subject_of
from .field import is_in, is_in_blast

MOST_ACTIONS = 5  # that abilities add to one fighter's round
MOST_BONUS = 1000
NIGHT = 8 * 60  # minutes of rest that give back the uses of a day
_GAINS = len(Gain)
_MOST_NAMED = 8  # for one effect at one moment, so that a step's lines fit the log


@inlined
def bonus_of(fighter: Fighter, gain: int) -> int:
    return fighter.abilities.bonus[gain]


@inlined
def granted(fight: Fight, fighter: Fighter, other: int, gain: int) -> int:
    """The bonus to a roll that is about to be made, against another fighter or NOBODY. Call it before any term."""
    return _invoke(fight, fighter, other, gain) if unlikely(fight.setup.has_abilities) else 0


@inlined
def face_off(fight: Fight, attacker: Fighter, target: Fighter, opposed: bool) -> None:
    """An attack is about to be rolled. When `opposed`, the target's defence counts in that same roll."""
    if unlikely(fight.setup.has_abilities):
        _face_off(fight, attacker, target, opposed)


@cold
def _face_off(fight: Fight, attacker: Fighter, target: Fighter, opposed: bool) -> None:
    attacker.abilities.criticals = attacker.criticals
    _invoke(fight, attacker, target.index, Gain.ATTACK)
    _invoke(fight, target, attacker.index, Gain.DEFENCE if opposed else Gain.NONE)


@inlined
def rolled_critical(attacker: Fighter) -> bool:
    """Whether its last attack was one, in a system where it rolls no other test before the hit."""
    return attacker.criticals > attacker.abilities.criticals


@cold
def _invoke(fight: Fight, fighter: Fighter, other: int, gain: int) -> int:
    update(fight, fighter, other)
    use(fight, fighter, gain)
    return bonus_of(fighter, gain)


@cold
def update(fight: Fight, fighter: Fighter, other: int) -> None:
    """Read the conditions again. For the fighter's own abilities, `other` is the target, unless it is NOBODY."""
    state, book, question, logged = fighter.abilities, fight.abilities, fight.question, fight.log.count
    fight.question = MAX_QUESTIONS  # a condition about the question at hand then holds of none
    clear(state.bonus)
    working = 0
    for index in range(fight.setup.fighter_count):
        owner, owned = fight.fighters[index], fight.sheets[index].granted
        for slot in range(owned.count if index == fighter.index or book.auras != 0 else 0):
            if not has(working, owned.indexes[slot]):
                working |= option(owned.indexes[slot], _serves(fight, owner, slot, fighter, other))
    fight.question = question
    unlog(fight, logged)
    state.working = working
    working &= ~book.triggered
    while working != 0:
        ability = book.entries[lowest_bit(working)]
        working &= working - 1
        for gain in range(_GAINS):
            state.bonus[gain] = max(-MOST_BONUS, min(MOST_BONUS, state.bonus[gain] + ability.amounts[gain]))


@cold
def _serves(fight: Fight, owner: Fighter, slot: int, fighter: Fighter, other: int) -> bool:
    index, state = fight.sheets[owner.index].granted.indexes[slot], owner.abilities
    ability, own = fight.abilities.entries[index], owner.index == fighter.index
    if has(fight.abilities.auras, index):
        metres = ability.to_allies if owner.team == fighter.team else ability.to_enemies
        if own or metres == 0 or not owner.active or not is_in_blast(owner, fighter, metres):
            return False
    elif not own:
        return False
    if has(state.stopped, index) or (0 < ability.limit <= state.uses[slot] and not has(state.paid, slot)):
        return False
    if ability.place != NOBODY and not is_in(owner, fight.setup.places[ability.place]):
        return False
    return _holds(fight, owner, ability, other if own else NOBODY)


@rule
def _holds(fight: Fight, owner: Fighter, ability: Ability, other: int) -> bool:
    for position in range(ability.clause_count):
        clause, subject = ability.clauses[position], other
        if clause.subject != Subject.TARGET or other == NOBODY:
            subject = subject_of(fight, owner, clause.subject)
        if subject == NOBODY:
            return False
        if (clause.low <= measure(fight, fight.fighters[subject], clause.code) <= clause.high) == clause.negated:
            return False
    return True


@cold
def use(fight: Fight, fighter: Fighter, gain: int) -> None:
    """Name and spend the abilities that give this bonus now."""
    working, named = fighter.abilities.working & ~fight.abilities.triggered, 0
    while working != 0:
        index = lowest_bit(working)
        working &= working - 1
        amount = fight.abilities.entries[index].amounts[gain]
        if amount != 0:
            named += 1
            if named <= _MOST_NAMED:
                emit(fight, Common.ABILITY, fighter.index, ability=index, gain=gain, amount=amount)
            spend(fight, fighter, index)


@cold
def spend(fight: Fight, fighter: Fighter, index: int) -> None:
    """A use covers the round, or one hit for an ability that waits for a hit. Each owner in range of an aura pays."""
    ability = fight.abilities.entries[index]
    for position in range(fight.setup.fighter_count if ability.limit > 0 else 0):
        owner, owned = fight.fighters[position], fight.sheets[position].granted
        metres, state = ability.to_allies if owner.team == fighter.team else ability.to_enemies, owner.abilities
        pays = position == fighter.index
        if has(fight.abilities.auras, index):
            pays = not pays and metres > 0 and owner.active and is_in_blast(owner, fighter, metres)
        for slot in range(owned.count if pays else 0):
            if owned.indexes[slot] == index and state.uses[slot] < ability.limit and not has(state.paid, slot):
                state.uses[slot] += 1
                state.paid |= option(slot, ability.trigger == Trigger.NONE)
                if state.uses[slot] == ability.limit:
                    emit(fight, Common.ABILITY_RUNS_OUT, position, ability=index)


@cold
def takes_extra_action(fight: Fight, fighter: Fighter) -> bool:
    """Whether it gets one more action now. Hits that earn actions cannot take it past MOST_ACTIONS."""
    state = fighter.abilities
    update(fight, fighter, NOBODY)
    if state.actions_taken >= min(MOST_ACTIONS, bonus_of(fighter, Gain.ACTIONS) + state.actions_earned):
        return False
    if state.actions_taken == 0:
        use(fight, fighter, Gain.ACTIONS)
    state.actions_taken += 1
    return True


@cold
def carry_uses(fight: Fight, fighter: Fighter, before: Fighter, minutes: int) -> None:
    """The uses of its own abilities stay spent until it has rested: at all, or for a night if they are daily."""
    owned = fight.sheets[fighter.index].granted
    for slot in range(owned.own_count):
        ability = fight.abilities.entries[owned.indexes[slot]]
        if minutes < (NIGHT if ability.daily else 1):
            fighter.abilities.uses[slot] = min(ability.limit, before.abilities.uses[slot])
