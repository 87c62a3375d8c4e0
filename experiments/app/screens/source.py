"""The fight's file as text, for what no form holds and for a file that cannot be read."""

from ....sim.language.translation import tr
from ..state import Tab
from ..widgets.controls import actions, fold_out
from ..widgets.nodes import Content, h


def source_editor(tab: Tab, opened: bool = False) -> Content:
    """It keeps the text that it was opened on, so that a change made elsewhere meanwhile is not overwritten."""
    path = tab.fight.path
    if (text := tab.fight.texts.get(path)) is None:
        return None
    before, typed = tab.choices.get("source", (text, text))

    def save() -> None:
        if (draft := tab.choices.get("source")) and draft[0] != draft[1]:
            tab.rewrite(lambda: tab.folder.save(path, {path: draft}))
        tab.choices.pop("source", None)

    area = h(
        "textarea",
        value=typed,
        rows=24,
        spellcheck="false",
        aria_label=tr("The file as text"),
        on=lambda new: tab.choose(source=(before, new)),
    )
    buttons = actions(
        h("button.primary", tr("Save the text"), on=save),
        h("button", tr("Go back to the file"), on=lambda: tab.choices.pop("source", None)),
    )
    return fold_out(tr("The file as text"), area, buttons, opened=opened)
