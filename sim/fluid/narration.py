"""How a Fluid fighter is doing, in a few words."""

from collections import Counter
from collections.abc import Iterator

from ..core.state import NOBODY
from ..interface.narration import said
from ..language.translation import tr
from .events import arm_name
from .format.spec import FluidSpec
from .questions import Arm, Part
from .rules.body import suffers
from .state import Condition, FluidFight, FluidFighter, Stat


def condition(fight: FluidFight, fighter: FluidFighter, spec: FluidSpec) -> Iterator[str]:
    wounds = Counter((wound.part, wound.score) for wound in list(fighter.wounds)[: fighter.wound_count] if wound.score)
    for (where, score), count in wounds.items():
        part = "" if where == NOBODY else said(Part(where))
        text = tr("{part} wound {score}" if part else "wound {score}", part=part, score=score)
        yield f"{text} ×{count}" if count > 1 else text
    for kind in Condition:
        if strength := suffers(fight, fighter, kind):
            yield f"{said(kind)} {strength}"
    for stat in Stat:
        if fighter.stats[stat] < getattr(spec.stats, stat.name):
            yield tr("{name} down to {stats}", name=stat.name, stats=fighter.stats[stat])
    yield from (tr("{arm_name} dropped", arm_name=arm_name(spec, arm)) for arm in Arm if fighter.dropped >> arm & 1)
    if fighter.mind.san_lost:
        yield tr("{san_lost} SAN lost", san_lost=fighter.mind.san_lost)
    if fighter.mind.trauma:
        yield tr("trauma {trauma}", trauma=fighter.mind.trauma)
    if fighter.casting.left and fighter.active:
        yield tr("incanting {name}", name=spec.spells[fighter.casting.spell].name)
    for spell, used in zip(spec.spells, fighter.used, strict=False):
        if used < spell.prepared:
            yield tr("{prepared} {name} prepared", prepared=spell.prepared - used, name=spell.name)
    flags = {
        tr("on the ground"): fighter.prone and fighter.active,
        tr("in full defence"): fighter.guarding,
        tr("bleeding"): fighter.dying,
        tr("unconscious"): fighter.unconscious,
    }
    yield from (text for text, holds in flags.items() if holds)
