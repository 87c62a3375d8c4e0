"""A Degenesis fighter's `state`, as a scenario file writes it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from ...interface.spec import MOST_HP, MOST_ROUNDS, Metres, Name, OneOrMany, Point, Spec, StateSpec
from ..state import MOST_ACTIONS, MOST_BID, MOST_DICE

Points = Annotated[int, Field(ge=0, le=MOST_HP)]
Round = Annotated[int, Field(ge=1, le=MOST_ROUNDS + 1)]
Lent = Annotated[int, Field(ge=0, le=MOST_DICE)]
Actions = Annotated[int, Field(ge=0, le=MOST_ACTIONS)]
ByWeapon = dict[str, Annotated[int, Field(ge=0, le=100_000)]]
Weapons = Annotated[list[Name], OneOrMany]


class HelpSpec(Spec):
    """What allies have lent to its next attack."""

    aliases: ClassVar[Mapping[str, str]] = {
        "dés": "dice",
        "succès": "successes",
        "déclencheurs": "triggers",
        "jusqu'au tour": "until",
        "jusqu'au round": "until",
    }

    dice: Lent = 0
    successes: Lent = 0
    triggers: Lent = 0
    until: Round | None = None


class DegenesisState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("blessures", "blessures superficielles", "wounds"), "flesh_wounds"),
        "traumatismes": "trauma",
        "dernier effort": "last_effort",
        "effort dépensé": "effort_spent",
        "sans douleur jusqu'au tour": "painless_until",
        "sans douleur jusqu'au round": "painless_until",
        "aide": "help",
        "arme": "weapon",
        **dict.fromkeys(("munitions", "ammunition"), "ammo"),
        "réserve": "spare",
        "avancement": "progress",
        "dans le sac": "packed",
        **dict.fromkeys(("enrayées", "jammed"), "unready"),
        "lâchées": "dropped",
        "brisées": "broken",
        "armure perdue": "armour_lost",
        "repéré": "heard",
        "fait face à": "faces",
        "déplacement dû": "move_due",
        "vise": "aims_at",
        "vise avec": "aims_with",
        "actions gardées": "held_actions",
        "dés d'ego": "ego_dice",
        "déplacement": "moved",
    }

    flesh_wounds: Points | None = None
    trauma: Points | None = None
    ego: Points | None = None
    last_effort: Round | None = None
    effort_spent: bool = False
    painless_until: Round | None = None
    help: HelpSpec | None = None
    # Weapons go by their name, or their number in the list.
    weapon: Name | None = None
    ammo: ByWeapon = {}
    spare: ByWeapon = {}
    progress: ByWeapon = {}
    packed: Weapons | None = None
    unready: Weapons = []
    dropped: dict[str, Point] = {}
    broken: Weapons = []
    armour_lost: Points = 0
    heard: bool = False
    faces: Name | None = None
    aims_at: Name | None = None
    aims_with: Name | None = None
    # In the middle of a round.
    initiative: Annotated[int, Field(ge=0, le=200)] | None = None
    actions: Actions | None = None
    held_actions: Actions = 0
    ego_dice: int = Field(0, ge=0, le=MOST_BID)
    moved: Metres = 0
    move_due: bool = False

    def others(self) -> list[tuple[str, str]]:
        return super().others() + [(key, name) for key in ("aims_at", "faces") if (name := getattr(self, key))]
