"""Abilities in words, for `check` and for cards."""

from collections.abc import Iterator

from ...sim.core.events import gain_in_words
from ...sim.core.state import NOBODY, Gain
from ...sim.interface.ability_spec import AbilitySpec
from ...sim.interface.narration import counted
from ...sim.language.translation import figure, tr
from ..scenario import Scenario
from .abilities import Grant, conditions_of, is_fire


def ability_lines(scenario: Scenario, fighter: int) -> list[str]:
    """A sentence for each ability of a fighter: its own, its side's, the fight's and the places'."""
    return [ability_in_words(grant, scenario) for grant in scenario.abilities.of(fighter)]


def ability_in_words(grant: Grant, scenario: Scenario) -> str:
    """As in "Rage: +2 to damage, if it has less than 50% of its hit points, for 3 rounds a fight."."""
    text = ", ".join((tr(" and ").join(_effects(grant.spec)), *_terms(grant, scenario)))
    return tr("{ability}: {effects}.", ability=grant.name, effects=text)


def _effects(spec: AbilitySpec) -> Iterator[str]:
    for gain in (Gain.ATTACK, Gain.DEFENCE, Gain.DAMAGE, Gain.ARMOUR, Gain.INITIATIVE):
        if (amount := getattr(spec, gain.name.lower())) is not None:
            yield gain_in_words(gain, f"+{amount}" if isinstance(amount, str) else f"{amount:+}")
    if spec.multiplier is not None:
        yield tr("damage × {times}", times=figure(spec.multiplier, "g"))
    if spec.poison:
        rounds = counted(spec.poison.rounds, "{count} round", "{count} rounds")
        yield tr("a wound poisons ({damage} a round for {rounds})", damage=spec.poison.damage, rounds=rounds)
    if spec.regenerates is not None:
        points = counted(spec.regenerates, "regains {count} hit point", "regains {count} hit points")
        yield points if spec.on else tr("{effect} each round", effect=points)
    if spec.actions is not None:
        actions = counted(spec.actions, "{count} extra action", "{count} extra actions")
        yield actions if spec.on else tr("{effect} each round", effect=actions)


def _terms(grant: Grant, scenario: Scenario) -> Iterator[str]:
    spec = grant.spec
    if spec.on:
        yield tr("on a hit") if spec.on == "hit" else tr("on a critical")
    if spec.aura and spec.aura.allies:
        yield tr("for allies within {metres} m", metres=figure(spec.aura.allies, "g"))
    if spec.aura and spec.aura.enemies:
        yield tr("for enemies within {metres} m", metres=figure(spec.aura.enemies, "g"))
    if grant.place != NOBODY:
        yield tr('while in "{place}"', place=scenario.shown(scenario.spec.place[grant.place].name, "place"))
    if conditions := conditions_of(spec, scenario.mode):
        yield tr("if {facts}", facts=tr(" and ").join(condition.in_words() for condition in conditions))
    if spec.limit:
        uses = counted(spec.limit, "{count} time", "{count} times")
        if not spec.on:
            uses = counted(spec.limit, "for {count} round", "for {count} rounds")
        yield tr("{uses} a day", uses=uses) if spec.per == "day" else tr("{uses} a fight", uses=uses)
    if spec.stopped_by:
        causes = (tr("flames", "ability") if is_fire(word, scenario.mode) else f'"{word}"' for word in spec.stopped_by)
        yield tr("unless hurt this round by {causes}", causes=f" {tr('or')} ".join(causes))
