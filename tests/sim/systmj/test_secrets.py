"""Nothing gives a card away before all are turned over (3.2)."""

import itertools

import pytest

from rixe.scenarios import load
from rixe.sim.core import machine, records
from rixe.sim.core.dice import deal_keys
from rixe.sim.interface.observation import observe
from rixe.sim.systmj.events import Event
from rixe.sim.systmj.state import Card, Phase, Question
from support import DATA
from support.systmj import BOW, table
from support.table import Table, basic_answer

RIVALS = [{"name": "Near"}, {"name": "Archer", "weapons": [BOW], "at": [9, 0]}, {"name": "Far", "at": [20, 0]}]


def observation(played, viewer):
    observe(played.fight, viewer)
    rows = played.fight.rows[: played.fight.setup.fighter_count]
    return b"".join(records.raw(part).tobytes() for part in (played.fight.observation, *rows))


def state(played):
    return records.raw(played.fight)[: played.fight.setup.state_bytes].tobytes()


def shown(played):
    """All that is printed for a person at the table."""
    specs = [fighter.spec for fighter in played.scenario.fighters]
    condition = played.scenario.mode.condition
    return played.text, [list(condition(played.fight, played.fight.fighters[i], spec)) for i, spec in enumerate(specs)]


def face_down(cards):
    """Side a has laid these cards, and B is asked for its own."""
    played = table(RIVALS)
    for rival, card in zip(RIVALS, cards, strict=True):
        played.plan(rival["name"], card)
    return played.play((), lambda news: played.fight.choices > 0 and played.fight.decider == played["B"].index)


def every_hand():
    return [face_down(cards) for cards in itertools.product(Card, repeat=len(RIVALS))]


def test_nothing_seen_asked_or_told_depends_on_another_sides_cards():
    hands = every_hand()
    assert len({state(played) for played in hands}) == len(hands)
    views = [(observation(p, p["B"]), p.legal(), p.asked, basic_answer(p.fight), shown(p)) for p in hands]
    assert all(view == views[0] for view in views)


def test_a_side_sees_its_own_cards_and_everyone_sees_them_once_revealed():
    hands = every_hand()
    assert len({observation(played, played["Far"]) for played in hands}) == len(hands)
    for played in hands:
        played.until(Event.REVEALS)
    assert len({observation(played, played["B"]) for played in hands}) == len({p.text for p in hands}) == len(hands)


def test_the_state_after_a_redraw_owes_nothing_to_the_cards():
    hands = every_hand()
    for played in hands:
        machine.redraw_secrets(played.fight, played["B"].team)
    assert len({state(played) for played in hands}) == 1


def test_a_redraw_keeps_ones_own_cards_and_revealed_ones():
    for played in every_hand():
        before = state(played)
        machine.redraw_secrets(played.fight, played["Near"].team)
        assert state(played) == before
        before = state(played.until(Event.REVEALS))
        machine.redraw_secrets(played.fight, played["B"].team)
        assert state(played) == before


def test_a_redraw_favours_the_likely_card_and_never_gives_an_impossible_one():
    rivals = [*RIVALS, {"name": "Rooted", "forbid": ["movement"]}, {"name": "Routed", "hp": 1, "flee_at": 0.5}]
    played = table(rivals)
    played.play((), lambda news: played.fight.choices > 0 and played.fight.decider == played["B"].index)
    moves = [0] * len(rivals)
    for key in range(1000):
        deal_keys(played.fight, key)
        machine.redraw_secrets(played.fight, played["B"].team)
        moves = [count + played.fight.fighters[index].card for index, count in enumerate(moves)]
    assert moves[:3] == pytest.approx([250, 250, 750], abs=55)
    assert moves[3:] == [0, 1000]


@pytest.mark.parametrize("key", [1, 2, 3])
def test_swapping_any_hidden_card_in_a_whole_fight_changes_nothing_for_other_sides(key):
    played, swaps = Table(load(DATA / "systmj" / "arsenal.toml"), key), 0
    fight = played.fight
    while not fight.ending and fight.round_number < 6:
        played.step()
        if fight.choices and fight.question == Question.CARD:
            assert fight.phase == Phase.CARDS
            viewer = fight.fighters[fight.decider]
            rivals = [f for f in fight.fighters[: fight.decider] if f.side != viewer.side and f.card in tuple(Card)]
            views = []
            for _ in range(2):
                views.append((observation(played, viewer), basic_answer(fight), shown(played)[1]))
                for rival in rivals:
                    rival.card ^= 1
            assert views[0] == views[1]
            swaps += len(rivals)
    assert swaps > 0
