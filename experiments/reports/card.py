"""A tactics card as a sheet to print."""

from ..analyses.cards.wording import Wording
from .outcome import credits_of
from .page import render


def card_page(wording: Wording) -> str:
    return render(
        "card.html",
        kind=wording.subtitle,
        title=wording.title,
        facts=[f"{wording.aim} {wording.risk()}"],
        verdict=[],
        credits=credits_of(wording.card.scenario),
        wording=wording,
    )
