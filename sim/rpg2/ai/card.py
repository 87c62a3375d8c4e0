"""How RPG 2.0 reads on a tactics card."""

from collections.abc import Iterator
from itertools import groupby

from ...interface.card import CardGuide, Moment
from ...interface.narration import said
from ...language.translation import tr
from ..format.spec import Rpg2Spec
from ..questions import Question
from ..rules.tables import Spot

_FACES = range(1, 21)


def guide() -> CardGuide:
    details = (Question.WEAPON, Question.POSTURE, Question.FIRE_MODE, Question.SPELL, Question.POTION)
    targets = (Question.APPROACH, Question.TARGET, Question.NEXT_IN_SPRAY, Question.PATIENT)
    blows = ("attack all out", "fight normally", "strike", "knock out", "disarm", "charge", "target unguarded")
    return CardGuide(
        moments=[
            Moment(tr("Instead of acting"), orders=("take cover", "flee", "go to an ally", "go to the objective")),
            Moment(tr("Action"), [Question.ACTION]),
            Moment(tr("Weapon and manner"), details),
            Moment(tr("Move"), [Question.FOOTWORK], orders=("hold ground",)),
            Moment(tr("Timing"), [Question.TIMING]),
            Moment(tr("Target"), targets),
            Moment(tr("As it attacks"), [Question.SPOT, Question.SPRAY, Question.CHAIN]),
            Moment(tr("When attacked"), [Question.DEFENCE, Question.SHIELD, Question.COUNTER, Question.RESISTANCE]),
        ],
        situations={
            tr("it is about to strike hand to hand"): (*blows, "offensive", "defensive"),
            tr("it is about to shoot"): ("shoot plainly", "quick", "precision", "short burst", "long burst", "spray"),
            tr("it is about to strike or shoot"): ("aim", "aim head", "aim arm", "aim leg"),
        },
        deeds={
            "defend": tr("fight hand to hand in the defensive posture, and take no other action"),
            "close in": tr("close on the target while acting"),
        },
        computed_orders={"target best odds": ("target weakest",)},
        computed_conditions=("knock out pays", "charge pays", "spell pays", "clearing pays"),
        figures=_armour_by_location,
    )


def _armour_by_location(spec: Rpg2Spec) -> Iterator[tuple[str, str]]:
    """Runs of the d20's faces that have the same protection (4.5)."""

    def protection(face: int) -> str:
        layers = [
            tr("{dice} against missiles", dice=piece.protection) if piece.projectiles_only else piece.protection
            for piece in spec.armour
            if face in piece.covers
        ]
        return " + ".join(layers)

    runs = []
    for stops, run in groupby(_FACES, protection):
        faces = list(run)
        if stops:
            numbers = "–".join(dict.fromkeys((str(faces[0]), str(faces[-1]))))
            runs.append(tr("{name}: {text}", name=f"{numbers} ({_parts(spec, faces)})", text=stops))
    if runs:
        bare = not all(map(protection, _FACES))
        yield tr("armour by location (d20)"), " · ".join([*runs, *[tr("none elsewhere")] * bare])


def _parts(spec: Rpg2Spec, faces: list[int]) -> str:
    if len(faces) == len(_FACES):
        return tr("whole body")
    spots = dict.fromkeys(max(spot for spot in Spot if spot <= face) for face in faces)
    has = {Spot.RIGHT_WING: spec.wings, Spot.LEFT_WING: spec.wings, Spot.TAIL: spec.tail}
    return ", ".join(map(said, [spot for spot in spots if has.get(spot, True)] or spots))
