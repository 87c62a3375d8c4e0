"""How an RPG 2.0 fighter is doing, in a few words."""

from collections.abc import Iterator

from ..core.decisions import has
from ..core.state import Status
from ..interface.narration import said
from ..language.translation import tr
from .events import state_of_mind, weapon_name
from .format.spec import Rpg2Spec
from .questions import Posture
from .rules.tables import Part
from .state import PLENTY, Rpg2Fight, Rpg2Fighter

_AILMENTS = {field: field for field in ("burning", "poisoned", "suffocating", "paralysed", "hindered")} | {
    "arrest": "heart stopped",
    "gripped": "held by the current",
}


def condition(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec) -> Iterator[str]:
    sheet = fight.sheets[fighter.index]
    if fighter.active:
        held = weapon_name(spec, fighter.weapon)
        if has(sheet.shooters, fighter.weapon) and (loaded := fighter.carried[fighter.weapon].loaded) < PLENTY // 2:
            held += tr(" ({loaded} loaded)", loaded=loaded)
        yield held
        if fighter.in_melee:
            yield tr("{posture} posture", posture=said(Posture(fighter.posture)))
        if fighter.prone:
            yield tr("on the ground")
    for part in Part:
        if has(fighter.spent, part):
            yield tr("{part} broken" if has(fighter.broken, part) else "{part} spent", part=said(part))
    if fighter.bleeding:
        yield tr("bleeding")
    if fighter.status != Status.DEAD:
        yield from (tr(text) for field, text in _AILMENTS.items() if getattr(fighter.ailments, field))
        if sheet.magic:
            yield tr("magic {magic}", magic=fighter.magic)
        if fighter.sanity < sheet.sanity:
            state = state_of_mind(fighter.sanity, sheet.sanity)
            yield tr("sanity {points} {state}", points=fighter.sanity, state=state).rstrip()
