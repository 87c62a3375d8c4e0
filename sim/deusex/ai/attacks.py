"""What each attack is worth, for the order `weigh up`. Worth is in hit points that the attacker's side is spared."""

from ...core.decisions import has, option
from ...core.rule import count_bits, inlined, lowest_bit, rule
from ...core.state import NO_ANSWER, NOBODY, Move
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK, distance, foes_of, is_foe, within
from ...mechanics.targeting import quarry_of
from ..rules.health import armour_of
from ..rules.melee import best_guard
from ..rules.movement import can_reach, free_move
from ..rules.ranged import shot_difficulty
from ..rules.tables import GRAVE
from ..state import ATTACKS, BLOWS, MAX_WEAPONS, Action, DeusExFight, DeusExFighter, Question
from .basic import first_weapon
from .estimates import attack_pool, chance, is_ranged, mean_harm, net_dice_lost
from .wounds import wound_odds

_HORIZON = 4.0  # the rounds of harm that felling an enemy is taken to prevent
_TO_DISABLE = 2  # points below 0, at which few dice are left
_WASTED = 20.0  # mean damage at which half of it is overkill
_OPPOSED = 0.55  # the share of its harm that an opposed roll keeps
_FINISHING = 0.5  # the worth of putting out an enemy who can do no harm
_BREAKING = 12.0  # that of breaking a side's morale
_LATER = 0.35  # the share left of an attack that must wait for another move
_CHARGING = 2.5  # how much a shot favours an enemy who could be upon it by the next round


@rule
def weigh_up(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """The action, the weapon or the target of its best blow or shot. Explosives and throws have their own orders."""
    sheet, question = fight.sheets[fighter.index], fight.question
    ready = fighter.usable & ~fighter.empty & ~sheet.explosives
    blades, guns = ready & sheet.melee_weapons, ready & sheet.shooters
    if question == Question.ACTION:
        if guns == 0:
            return NO_ANSWER
    else:
        slots = option(fighter.weapon) if question == Question.TARGET else ready
        blades &= slots if has(BLOWS, fighter.action) else 0
        guns &= slots if fighter.action == Action.SHOOT else 0
    blades = _unsurpassed(fight, fighter, blades)
    if blades | guns == 0:
        return NO_ANSWER
    if question == Question.WEAPON and count_bits(blades | guns) == 1 and foes_of(fight, fighter).count > 0:
        return lowest_bit(blades | guns)
    _appraise(fight, fighter)
    best_slot, best, least = 0, NOBODY, FAR
    for slot in range(MAX_WEAPONS + 1):
        if has(blades | guns, slot):
            target, score = _best_target(fight, fighter, slot)
            if score < least - SLACK:
                best_slot, best, least = slot, target, score
    if best == NOBODY:
        return NO_ANSWER
    if question == Question.ACTION:
        metres = sheet.weapons[best_slot].range if has(guns, best_slot) else REACH
        if not fight.rules.move_and_act and not within(fighter, fight.fighters[best], metres):
            return NO_ANSWER
        return Action.SHOOT if has(guns, best_slot) else Action.STRIKE
    return best_slot if question == Question.WEAPON else best


@rule
def charge_firing(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Close in if a blow would deal more than the shot that it has declared."""
    index = quarry_of(fight, fighter)
    if fighter.action != Action.SHOOT or index == NOBODY:
        return NO_ANSWER
    shot = mean_harm(fight, fighter, fighter.weapon, shot_difficulty(fight, fighter, fight.fighters[index]))
    blow = mean_harm(fight, fighter, best_guard(fight, fighter), fight.rules.melee_difficulty)
    return Move.CLOSE if _OPPOSED * blow > shot else NO_ANSWER


@rule
def _unsurpassed(fight: DeusExFight, fighter: DeusExFighter, blades: int) -> int:
    """These weapons, less those that the first of them matches in dice, talent and multiplier."""
    weapons, others = fight.sheets[fighter.index].weapons, blades & (blades - 1)
    while others != 0:
        first, other = weapons[lowest_bit(blades)], weapons[lowest_bit(others)]
        matched = first.blow.dice >= other.blow.dice and first.blow.bonus >= other.blow.bonus
        blades &= ~option(lowest_bit(others), matched and first.multiplier >= other.multiplier)
        others &= others - 1
    return blades


@rule
def _appraise(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """Work out once what does not depend on the weapon."""
    foes = foes_of(fight, fighter)
    for position in range(foes.count):
        foe, known = fight.fighters[foes.indexes[position]], fight.appraisals[foes.indexes[position]]
        known.threat, known.usual_total = threat_of(fight, foe), _usual_total(fight, foe)
        known.comes, known.spared, known.struck = _comes_for(fight, foe, fighter), 1.0, False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if other.active & has(ATTACKS, other.action) & (index != fighter.index) & (other.target != NOBODY):
            foe = fight.fighters[other.target]
            if is_foe(fighter, foe) & (other.team != foe.team):
                _count_attack(fight, other, foe)


@rule
def _best_target(fight: DeusExFight, fighter: DeusExFighter, slot: int) -> tuple[int, float]:
    """The best enemy for a weapon, and its score: the harm suffered meanwhile, less the attack's worth."""
    pool, lost, foes = attack_pool(fight, fighter, slot), net_dice_lost(fighter), foes_of(fight, fighter)
    assailant, suffered = NOBODY, 0.0
    for position in range(foes.count):
        known = fight.appraisals[foes.indexes[position]]
        if known.comes:
            assailant = foes.indexes[position]
            suffered += known.threat * (1 - chance(pool, lost, known.usual_total))
    best, least = NOBODY, FAR
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        worth = _worth(fight, fighter, foe, slot, assailant)
        score = suffered - worth + distance(fighter, foe) * 10 * SLACK
        if is_better(fight, fighter, foe.index, score, best, least):
            best, least = foe.index, score
    return best, least


@inlined
def _comes_for(fight: DeusExFight, foe: DeusExFighter, fighter: DeusExFighter) -> bool:
    """It has declared a blow at the fighter, or is likely to."""
    if foe.surprised or foe.holders > 0 or not can_reach(fight, foe, fighter):
        return False
    if foe.action != Action.WAIT:
        return has(BLOWS, foe.action) and foe.target == fighter.index
    if _is_gunman(fight, fighter) and foes_of(fight, foe).count > 1:
        return False  # the enemy may yet pick another, and a shot kept is then unopposed
    return not _shoots(fight, foe) and quarry_of(fight, foe) == fighter.index


@inlined
def _likely_weapon(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return fighter.weapon if has(ATTACKS, fighter.action) else first_weapon(fight, fighter)


@rule
def _shoots(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return is_ranged(fight, fighter, _likely_weapon(fight, fighter))


@rule
def _usual_total(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """About the total of its rolls that succeed."""
    pool = attack_pool(fight, fighter, _likely_weapon(fight, fighter))
    return max(fight.rules.melee_difficulty + 2, int((pool.dice - net_dice_lost(fighter)) * 5.5) + pool.bonus + 2)


@rule
def threat_of(fight: DeusExFight, foe: DeusExFighter) -> float:
    """The harm of its best weapon in a round, explosives apart."""
    sheet, most = fight.sheets[foe.index], 0.0
    slots = foe.usable & (sheet.shooters | sheet.melee_weapons) & ~sheet.explosives
    while slots != 0:
        harm = mean_harm(fight, foe, lowest_bit(slots), fight.rules.melee_difficulty)
        most = max(most, harm if has(sheet.shooters, lowest_bit(slots)) else _OPPOSED * harm)
        slots &= slots - 1
    return 0.0 if foe.routed else _WASTED * most / (_WASTED + most)


@rule
def _worth(fight: DeusExFight, fighter: DeusExFighter, foe: DeusExFighter, slot: int, assailant: int) -> float:
    sheet = fight.sheets[fighter.index]
    weapon, lost, shoots = sheet.weapons[slot], net_dice_lost(fighter), is_ranged(fight, fighter, slot)
    pool, difficulty, gap = attack_pool(fight, fighter, slot), fight.rules.melee_difficulty, distance(fighter, foe)
    known = fight.appraisals[foe.index]
    comes, move = known.comes, 0.0 if _stays_back(fight, fighter) else free_move(fight, fighter)
    share, opponent = 1.0, foe.index
    if shoots:
        share = 1.0 if gap <= weapon.range + SLACK else _LATER * weapon.range / gap
        if not _shoots(fight, foe) and gap <= REACH + 2 * free_move(fight, foe):
            share *= _CHARGING
        if not comes:
            opponent, ranged = assailant, shot_difficulty(fight, fighter, foe)
            difficulty = ranged if assailant == NOBODY else max(difficulty, ranged)
    elif not comes and gap + _drawing_away(fight, foe, fighter) > REACH + move + SLACK:
        armed = fighter.usable & ~fighter.empty & sheet.shooters & ~sheet.explosives != 0  # it can shoot on its way
        share = 0.0 if armed else _LATER * min(1.0, (REACH + move) / gap)
    if opponent != NOBODY and fight.fighters[opponent].surprised:
        opponent = NOBODY
    if share == 0:
        return 0.0
    worth = known.spared * _worth_of_wounds(fight, fighter, foe, slot, difficulty, opponent)
    spoils = not (shoots or known.struck or foe.surprised or _is_gunman(fight, fighter))
    if spoils and _shoots(fight, foe):  # its shot becomes an opposed roll
        worth += known.threat * chance(pool, lost, known.usual_total)
        worth += _point_blank_edge(fight, foe, fighter)
    return share * worth


@inlined
def _point_blank_edge(fight: DeusExFight, foe: DeusExFighter, fighter: DeusExFighter) -> float:
    """A gunman who is struck at loses the ease of a point-blank shot."""
    slot = _likely_weapon(fight, foe)
    near = mean_harm(fight, foe, slot, fight.rules.ranged_difficulty[0])
    gain = max(0.0, near - mean_harm(fight, foe, slot, fight.rules.melee_difficulty))
    return gain / (1 + near / _WASTED) * (1.0 if within(foe, fighter, REACH) else 0.5)


@inlined
def _drawing_away(fight: DeusExFight, foe: DeusExFighter, fighter: DeusExFighter) -> float:
    """How much further off it may be once it has charged someone else."""
    if foe.footwork != Move.CLOSE or foe.toward == NOBODY:
        return 0.0
    other = fight.fighters[foe.toward]
    metres = free_move(fight, foe)
    return max(-metres, min(distance(fighter, other) - distance(fighter, foe), metres))


@inlined
def _stays_back(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """It has better uses for its move than closing in: its side's goal, or cover."""
    goal = fight.setup.sides[fighter.side].goal
    escapes = goal.escape != NOBODY and goal.protect == NOBODY
    return escapes or goal.protect == fighter.index or _is_gunman(fight, fighter)


@rule
def _is_gunman(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return has(fight.sheets[fighter.index].shooters, first_weapon(fight, fighter))


@inlined
def _count_attack(fight: DeusExFight, ally: DeusExFighter, foe: DeusExFighter) -> None:
    """Add a declared attack to what is known of its target."""
    weapon, blow = fight.sheets[ally.index].weapons[ally.weapon], has(BLOWS, ally.action)
    if weapon.multiplier > 0 and (not blow or can_reach(fight, ally, foe)):
        known = fight.appraisals[foe.index]
        difficulty = fight.rules.melee_difficulty if blow else shot_difficulty(fight, ally, foe)
        margin = int((points_to_disable(fight, foe) + armour_of(fight, foe)) / weapon.multiplier + 0.99)
        known.spared *= 1 - chance(weapon.blow if blow else weapon.shot, net_dice_lost(ally), difficulty + margin)
        known.struck |= blow


@inlined
def points_to_disable(fight: DeusExFight, foe: DeusExFighter) -> int:
    sheet = fight.sheets[foe.index]
    return max(1, foe.hp - int(sheet.flees_at) if sheet.may_flee else foe.hp + _TO_DISABLE)


@rule
def _worth_of_wounds(
    fight: DeusExFight, fighter: DeusExFighter, foe: DeusExFighter, slot: int, difficulty: int, opponent: int
) -> float:
    pool, lost, threat = attack_pool(fight, fighter, slot), net_dice_lost(fighter), fight.appraisals[foe.index].threat
    multiplier = fight.sheets[fighter.index].weapons[slot].multiplier
    side, armour = fight.setup.sides[foe.side], armour_of(fight, foe)
    to_break = side.breaks_at - side.headcount + fight.standing[foe.side]
    felling = _FINISHING + (_BREAKING / to_break if side.breaks_at > 0 and to_break > 0 else 0.0)
    other = fight.fighters[max(0, opponent)]
    guard = attack_pool(fight, other, _likely_weapon(fight, other))
    guard_dice = 0 if opponent == NOBODY else guard.dice - net_dice_lost(other)
    disabled, felled = wound_odds(
        fight,
        pool.dice - lost,
        difficulty - pool.bonus,
        guard_dice,
        guard.bonus - pool.bonus,
        multiplier,
        armour,
        points_to_disable(fight, foe),
        foe.hp - GRAVE,
    )
    return _HORIZON * threat * disabled + felling * felled
