"""RPG 2.0, as the rest of rixe sees it."""

from ..core.state import Move
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import narration, observation  # noqa: F401 (importing a hook's version registers it)
from .ai import basic, prognosis  # noqa: F401 (importing a hook's version registers it)
from .ai.vocabulary import VOCABULARY
from .chase.gear import VEHICLES
from .chase.mode import CHASE
from .chase.spec import VehicleSpec
from .format import saved_state, sheet
from .format.gear import ARMOURS, MATERIALS, SHIELDS, WEAPONS
from .format.hazard_spec import HazardSpec, write_hazard
from .format.magic_spec import PotionSpec, SpellSpec
from .format.spec import ArmourSpec, Rpg2Spec, ShieldSpec, WeaponSpec
from .format.spells import POTIONS, SPELLS
from .mass import battle
from .rules import recovery, sequence  # noqa: F401 (importing a hook's version registers it)
from .rules.tables import Part, Spot
from .state import (
    Action,
    Chain,
    Counter,
    Defence,
    FireMode,
    Posture,
    PotionSlot,
    Question,
    Resistance,
    Rpg2Fight,
    ShieldZone,
    SpellSlot,
    Spray,
    Tally,
    Timing,
    WeaponSlot,
)

SKIRMISH = Mode(
    fight=Rpg2Fight,
    fighter=Rpg2Spec,
    write_sheet=sheet.write_sheet,
    questions={
        Question.ACTION: Action,
        Question.WEAPON: WeaponSlot,
        Question.POSTURE: Posture,
        Question.FIRE_MODE: FireMode,
        Question.FOOTWORK: Move,
        Question.TIMING: Timing,
        Question.APPROACH: None,
        Question.TARGET: None,
        Question.SPOT: Spot,
        Question.SPRAY: Spray,
        Question.NEXT_IN_SPRAY: None,
        Question.DEFENCE: Defence,
        Question.SHIELD: ShieldZone,
        Question.CHAIN: Chain,
        Question.PATIENT: None,
        Question.SPELL: SpellSlot,
        Question.POTION: PotionSlot,
        Question.COUNTER: Counter,
        Question.RESISTANCE: Resistance,
    },
    manoeuvres={
        "aim": ((Question.ACTION, Action.AIMED_STRIKE), (Question.ACTION, Action.AIMED_SHOT)),
        "knock_out": ((Question.ACTION, Action.KNOCK_OUT),),
        "disarm": ((Question.ACTION, Action.DISARM),),
        "charge": ((Question.ACTION, Action.CHARGE),),
        "finish": ((Question.ACTION, Action.FINISH),),
        "throw": ((Question.ACTION, Action.THROW),),
        "first_aid": ((Question.ACTION, Action.FIRST_AID),),
        "cast": ((Question.ACTION, Action.CAST),),
        "duel": ((Question.ACTION, Action.DUEL),),
        "counter": ((Question.COUNTER, Counter.SHIELD),),
        "potion": ((Question.ACTION, Action.POTION),),
        "offensive": ((Question.POSTURE, Posture.OFFENSIVE),),
        "defensive": ((Question.POSTURE, Posture.DEFENSIVE),),
        "chain": ((Question.CHAIN, Chain.GO_ON),),
        "quick": ((Question.FIRE_MODE, FireMode.QUICK),),
        "short_burst": ((Question.FIRE_MODE, FireMode.SHORT_BURST),),
        "long_burst": ((Question.FIRE_MODE, FireMode.LONG_BURST),),
        "precision": ((Question.FIRE_MODE, FireMode.PRECISION),),
        "delay": ((Question.TIMING, Timing.DELAY),),
        "parry": ((Question.DEFENCE, Defence.PARRY),),
        "dodge": ((Question.DEFENCE, Defence.DODGE), (Question.RESISTANCE, Resistance.DODGE)),
        "back_away": ((Question.FOOTWORK, Move.BACK_AWAY),),
        "take_cover": ((Question.FOOTWORK, Move.TAKE_COVER),),
        "flee": ((Question.FOOTWORK, Move.FLEE),),
    },
    lines=narration.LINES,
    describe=sheet.describe,
    condition=narration.condition,
    reasons=narration.REASONS,
    tallies=tuple(f"damage_{part.name.lower()}" for part in Part) + tuple(tally.name.lower() for tally in Tally),
    hazard=HazardSpec,
    write_hazard=write_hazard,
    warnings=sheet.warnings,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"light", "confined", "cover", "surprise_roll"}),
)

SYSTEM = System(
    title="RPG 2.0",
    credit="Rapide Petit et Générique 2.0, whose text names no author and is declared free of rights",
    modes={"skirmish": SKIRMISH, "mass": battle(SKIRMISH), "chase": CHASE},
    example="bridge-ambush",
    gear=lambda: {
        "weapons": listing(WEAPONS, WeaponSpec),
        "armour": listing(ARMOURS, ArmourSpec),
        "materials": listing(MATERIALS),
        "shields": listing(SHIELDS, ShieldSpec),
        "spells": listing(SPELLS, SpellSpec),
        "potions": listing(POTIONS, PotionSpec),
        "vehicles": listing(VEHICLES, VehicleSpec),
    },
)
