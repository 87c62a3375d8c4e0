"""The tables of magic (5.1 to 5.3), what they make a spell cost, and a few spells of our own."""

from ...core.decisions import has
from ...core.rule import inlined, rule
from ...core.state import NOBODY
from ...interface.gear import catalogue
from ...mechanics.field import REACH, SLACK
from ..questions import CastingTime
from ..rulings import MagicStat
from ..state import CONDITION_NAMED, FluidFight, FluidFighter, Magic, Resistance, Spell, Stat

SPELL_RANGES = (int(REACH), 10, 20, 50, 100, 200, 500)  # metres, by disadvantages
AREA_RADII = (0, 4, 10, 25, 150, 500, 2500)  # metres, by `Area`; the book gives no figures
# The table of time, from row 1, in rounds of 6 seconds. Row 0 is what is left of the round.
TIME_ROUNDS = (0, 1, 5, 30, 150, 600, 3000, 14_400, 43_200, 100_800, 432_000, 1_296_000, 5_256_000)
LAST_ROW = len(TIME_ROUNDS) - 1

CONDITION_OF = tuple(CONDITION_NAMED.get(effect.name, NOBODY) for effect in Magic)
HELPFUL = 1 << Magic.WARD | 1 << Magic.BLESS | 1 << Magic.HEAL

# Each effect's class in the book's list of complexities, and how it is usually resisted.
USUAL = {
    Magic.DAMAGE: (2, Resistance.DODGE),
    Magic.DRAIN: (3, Resistance.WILL),
    Magic.SHOCK: (3, Resistance.WILL),
    Magic.BLIND: (1, Resistance.WILL),
    Magic.STUN: (3, Resistance.WILL),
    Magic.ENTANGLE: (1, Resistance.DODGE),
    Magic.SLOW: (1, Resistance.WILL),
    Magic.WARD: (2, Resistance.NONE),
    Magic.BLESS: (3, Resistance.NONE),
    Magic.HEAL: (2, Resistance.NONE),
}

SPELLS = catalogue(
    "spell",
    [
        ("fire dart", "trait de feu", {"effect": "damage", "range": 20, "ignores_armour": True}),
        ("hailstorm", "grêle", {"effect": "damage", "range": 20, "area": "room"}),
        ("leeching touch", "toucher sangsue", {"effect": "drain", "range": 0}),
        ("dread", "effroi", {"effect": "shock", "range": 10, "area": "room"}),
        ("dazzle", "éblouissement", {"effect": "blind", "range": 10}),
        ("daze", "hébétude", {"effect": "stun", "range": 10}),
        ("grasping roots", "racines", {"effect": "entangle", "range": 20, "area": "room"}),
        ("leaden feet", "pieds de plomb", {"effect": "slow", "range": 50}),
        ("stone skin", "peau de pierre", {"effect": "ward", "range": 10}),
        ("battle hymn", "chant de guerre", {"effect": "bless", "range": 0, "area": "room"}),
        ("mend flesh", "chairs refermées", {"effect": "heal", "range": 10}),
    ],
)


@inlined
def is_helpful(spell: Spell) -> bool:
    return has(HELPFUL, spell.effect)


@rule
def spell_band(metres: float) -> int:
    band = 0
    for step in range(6):
        band += int(metres > SPELL_RANGES[step] + SLACK)
    return band


@inlined
def is_fixed(spell: Spell, time: int) -> bool:
    """A spell made beforehand has its range and area already. One made on the spot has only those that it needs."""
    return spell.written or time == CastingTime.PREPARED


@rule
def row_needed(fight: FluidFight, caster: FluidFighter, spell: Spell, disadvantages: int) -> int:
    """The row of the table of time that its disadvantages number (5.3), less INT for a written spell (5.6)."""
    shortened = fight.sheets[caster.index].stats[Stat.INT] if spell.written else 0
    return max(1, min(LAST_ROW, disadvantages) - shortened)


@rule
def for_time(fight: FluidFight, caster: FluidFighter, spell: Spell, disadvantages: int, time: int) -> int:
    """A disadvantage for each row of haste, and an advantage for each row of leisure."""
    return 0 if time == CastingTime.PREPARED else time + 1 - row_needed(fight, caster, spell, disadvantages)


@rule
def spell_stat(fight: FluidFight, caster: FluidFighter, spell: Spell) -> int:
    if spell.stat != NOBODY:
        return spell.stat
    if fight.rules.magic_stat == MagicStat.BEST:
        return Stat.MAG if caster.stats[Stat.MAG] > caster.stats[Stat.INT] else Stat.INT
    return Stat.MAG if fight.rules.magic_stat == MagicStat.MAG else Stat.INT
