"""An environment's fight as text, as a picture, or in a window. The last two need pygame, from the extra `rl`."""

import os
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from ...agents.runtime.setup import FightSetup
from ...scenarios.staging.layout import positions
from ...scenarios.staging.questions import question_of
from ...scenarios.staging.status import FighterView, fighter_views
from ..core.state import NOBODY, Ending
from ..language.translation import figure, tr

MODES = ("ansi", "rgb_array", "human")
# Gymnasium's and PettingZoo's checkers try every mode that an environment lists.
AVAILABLE_MODES = MODES if find_spec("pygame") else ("ansi",)
FPS = 4

_WIDTH, _HEIGHT, _HEADER, _ROSTER, _MARGIN = 800, 480, 32, 288, 28  # pixels
_LEAST_SPAN = 12.0  # metres
_PAPER, _INK, _FAINT = (250, 248, 243), (35, 35, 35), (218, 214, 204)
_DOOR, _RIVER = (150, 100, 40), (140, 180, 210)
_SIDES = ((0, 114, 178), (213, 94, 0), (0, 158, 115), (204, 121, 167))  # Okabe and Ito's, for colour-blind readers


class Renderer:
    def __init__(self, mode: str | None, modes: tuple[str, ...] = MODES) -> None:
        if mode not in (None, *modes):
            raise ValueError(f"render_mode is None or one of {', '.join(modes)}, not {mode!r}")
        self.mode, self._clock = mode, None
        if mode not in (None, "ansi"):
            _pygame()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_clock": None}

    def render(self, setup: FightSetup) -> Any:
        if self.mode in (None, "ansi"):
            return self.mode and ansi(setup)
        pygame, surface = _pygame(), _Picture(setup).surface
        if self.mode == "rgb_array":
            return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))
        if not (self._clock and pygame.display.get_init()):
            pygame.display.set_mode(surface.get_size())
            pygame.display.set_caption("rixe")
            self._clock = pygame.time.Clock()
        pygame.display.get_surface().blit(surface, (0, 0))
        pygame.event.pump()
        pygame.display.flip()
        self._clock.tick(FPS)
        return None

    def close(self) -> None:
        if self._clock:
            _pygame().display.quit()
            self._clock = None


def ansi(setup: FightSetup) -> str:
    """What has happened since the last call, then how everyone is doing."""
    setup.read_log()
    lines = [sentence.text for sentence in setup.new_sentences()]
    for one in fighter_views(setup.scenario, setup.fight).values():
        lines.append(f"  {setup.scenario.shown(one.side)} | {one.name} | {one.hp}/{one.max_hp} | {one.condition}")
    if setup.fight.choices > 1:
        lines.append(question_of(setup.scenario, setup.fight).text)
    return "\n".join(lines) + "\n"


@cache
def _pygame() -> Any:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame
    except ImportError:
        raise ImportError('drawing a fight needs pygame. In the folder of rixe, run: pip install ".[rl]"') from None
    return pygame


class _Picture:
    """The field on the left, with a number on each fighter, and on the right who they are."""

    def __init__(self, setup: FightSetup) -> None:
        pygame = _pygame()
        pygame.font.init()
        self._draw, self._font = pygame.draw, pygame.font.Font(None, 18)
        self.surface = pygame.Surface((_WIDTH, _HEIGHT))
        self.surface.fill(_PAPER)
        self._scenario, self._fight = scenario, fight = setup.scenario, setup.fight
        self._fighters = list(fighter_views(scenario, fight).values())
        self._decider = fight.decider if fight.choices > 1 else NOBODY
        if not scenario.mode.whole_armies and (not scenario.mode.contest or scenario.mode.contest.chase):
            self.surface.set_clip((0, _HEADER, _WIDTH - _ROSTER, _HEIGHT - _HEADER))
            self._field()
            self.surface.set_clip(None)
        self._text(f"{tr('Round {number}', number=fight.round_number)}   {self._headline()}", (10, 10))
        self._roster()

    def _headline(self) -> str:
        fight = self._fight
        if fight.ending == Ending.UNDER_WAY:
            return question_of(self._scenario, fight).text
        return (
            tr("A draw")
            if fight.winner == NOBODY
            else tr("Victory for {side}", side=self._scenario.cast.teams[fight.winner])
        )

    def _text(self, text: str, at: Any, colour: Any = _INK, centred: bool = False) -> None:
        image = self._font.render("".join(filter(str.isprintable, text)), True, colour)
        self.surface.blit(image, image.get_rect(**{"center" if centred else "topleft": tuple(at)}))

    def _field(self) -> None:
        """It holds where everyone started, and all who are still on the field."""
        here = [one.at for one in self._fighters if one.status != "fled"]
        points = np.array([*positions(self._scenario), *here])
        room = np.array([_WIDTH - _ROSTER, _HEIGHT - _HEADER])
        scale = float(min((room - 2 * _MARGIN) / np.maximum(np.ptp(points, axis=0), _LEAST_SPAN)))
        middle = (points.min(axis=0) + points.max(axis=0)) / 2

        def pixel(at: Any) -> list[float]:
            return ((at - middle) * (scale, -scale) + room / 2 + (0, _HEADER)).clip(-30_000, 30_000).tolist()

        for place in self._scenario.spec.place:
            self._draw.circle(self.surface, _FAINT, pixel(place.at), min(place.radius * scale, _WIDTH))
        for wall in self._scenario.spec.wall:
            points = [pixel(point) for point in wall.points]
            self._draw.lines(self.surface, _INK if wall.blocks == "all" else _RIVER, False, points, 3)
        opened = iter(self._fight.opened)
        for door in self._scenario.spec.door:
            is_open = door.state != "locked" and next(opened)
            self._draw.lines(self.surface, _DOOR, False, [*map(pixel, door.points or ())], 1 if is_open else 5)
        at = {one.id: pixel(one.at) for one in self._fighters}
        for one in self._fighters:
            if one.active and one.target:
                self._draw.aaline(self.surface, self._colour(one), at[one.id], at[one.target])
        for index, one in sorted(
            enumerate(self._fighters), key=lambda item: (item[0] == self._decider, item[1].active)
        ):
            if one.status != "fled":
                self._token(index, one, at[one.id])
        metres = 10 ** np.floor(np.log10(150 / scale))
        self._draw.line(self.surface, _INK, (10, _HEIGHT - 8), (10 + metres * scale, _HEIGHT - 8), 2)
        self._text(f"{figure(metres, 'g')} m", (10, _HEIGHT - 24))

    def _colour(self, fighter: FighterView) -> Any:
        return _SIDES[self._scenario.side_index(fighter.side)]

    def _token(self, index: int, fighter: FighterView, at: Any) -> None:
        """Hollow when it is out of the fight, and ringed when it decides."""
        if index == self._decider:
            self._draw.circle(self.surface, _INK, at, 13, 2)
        self._draw.circle(self.surface, self._colour(fighter), at, 9, 0 if fighter.active else 1)
        self._text(str(index + 1), at, _PAPER if fighter.active else _INK, centred=True)

    def _roster(self) -> None:
        """With many fighters, only their bars."""
        left, height = _WIDTH - _ROSTER + 16, min(36, (_HEIGHT - _HEADER - 8) / len(self._fighters))
        for index, one in enumerate(self._fighters):
            top, width = _HEADER + 4 + index * height, _ROSTER - 48
            bar = top + 15 * (height >= 20)
            for colour, share in ((_FAINT, 1), (self._colour(one), min(1, max(0, one.hp) / max(1, one.max_hp)))):
                self._draw.rect(self.surface, colour, (left + 18, bar, width * share, min(4, height - 1)))
            if height >= 20:
                self._token(index, one, (left, top + 9))
                self._text(f"{one.name}  {one.hp}/{one.max_hp}  {one.condition}", (left + 18, top))
