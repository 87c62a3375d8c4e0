"""Buttons, labelled fields and the like. They are the browser's own, so keyboards and screen readers know them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ....scenarios import InputError
from ....sim.jit.kernel import is_compiling
from ....sim.language.translation import figure, tr
from ..files.folder import MOST_UPLOAD, Upload
from ..work import Work
from .nodes import Content, Handler, Node, h

# As in the reports: each side has a shape of its own, beside its colour.
OUTLINES = (
    "M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0z",
    "M-.9-.9h1.8v1.8h-1.8z",
    "M0-1.25L1.25 0L0 1.25L-1.25 0z",
    "M0-1.15L1.1-.35L.7 .95H-.7L-1.1-.35z",
)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def button(text: Content, on: Handler, kind: str = "", **attributes: Any) -> Node:
    return h(f"button.{kind}", text, on=on, type="button", **attributes)


def sign(symbol: str, label: str, on: Handler, **attributes: Any) -> Node:
    """A button that shows only a sign."""
    return button(symbol, on, "sign", aria_label=label, title=label, **attributes)


def remove_button(name: str, on: Handler) -> Node:
    return sign("×", tr("Remove {name}", name=name), on)


def mark(side: int, tag: str = "") -> Node:
    shape = h("path.shape", d=OUTLINES[side], transform="scale(11)")
    return h(
        f"svg.mark.side{side}.{'tagged' * bool(tag)}",
        shape,
        h("text", tag),
        viewBox="-12 -12 24 24",
        aria_hidden="true",
    )


def problems(messages: Iterable[str]) -> list[Node]:
    return [h("span.problem", f"⚠ {capitalised(message)}", role="alert") for message in dict.fromkeys(messages)]


def labelled(label: str, control: Node, messages: Sequence[str] = (), kind: str = "") -> Node:
    control.attributes.update({"aria-label": label} | ({"aria-invalid": "true"} if messages else {}))
    return h(f"div.field.{kind}.{'wrong' * bool(messages)}", h("label", h("span", label), control), problems(messages))


def select(options: Iterable[tuple[Any, str]], value: Any, on: Callable[[Any], object], **attributes: Any) -> Node:
    """Options are values of any kind, with their texts. A value that is not among them is added as it is."""
    listed = list(options)
    values = [known for known, _ in listed]
    if value not in values:
        listed, values = [*listed, (value, str(value))], [*values, value]
    choices = (h("option", text, value=str(index)) for index, (_, text) in enumerate(listed))
    return h("select", choices, value=str(values.index(value)), on=lambda index: on(values[int(index)]), **attributes)


def adder(label: str, options: Iterable[tuple[Any, str]], on: Callable[[Any], object], text: str = "") -> Node:
    """A list from which something is added at once. It shows its `text`, or else its label."""
    return select(
        [(None, f"+ {text or label}"), *options],
        None,
        lambda value: value is None or on(value),
        aria_label=label,
        data_adds="",
    )


def named_select(name: str, options: Mapping[str, str]) -> Node:
    """For a form, which gives the value under this name when it is sent."""
    choices = (h("option", text, value=known) for known, text in options.items())
    return h("select", choices, name=name, value=next(iter(options), ""), required=True)


def checkbox(label: str, checked: bool, on: Handler, messages: Sequence[str] = ()) -> Node:
    return h(
        "div.field.switch",
        h("label", h("input", type="checkbox", checked=checked, on=on, aria_label=label), label),
        problems(messages),
    )


def fold_out(title: Content, *content: Content, opened: bool = False, key: object = None) -> Node:
    return h("details", h("summary", title), *content, open=opened, key=key)


def grid(*fields: Content, kind: str = "") -> Node:
    return h(f"div.fields.{kind}", *fields)


def actions(*buttons: Content) -> Node:
    return h("div.actions", *buttons)


def file_button(label: str, accept: str, on: Callable[[Upload], object], multiple: bool = False) -> Node:
    """A file that is dropped on the page goes to the first of these."""

    def received(file: Upload | str) -> None:
        if isinstance(file, str):  # the browser sent the name alone
            raise InputError(tr("{file}: is over {most} MB. Use a smaller one.", file=file, most=MOST_UPLOAD // 10**6))
        on(file)

    field = h("input", type="file", accept=accept, multiple=multiple, data_most=MOST_UPLOAD, on=received)
    return h("label.upload", label, field)


def plain_table(headers: Sequence[str], rows: Iterable[Sequence[Content]]) -> Node:
    head = h("tr", (h("th.number" if index else "th", text, scope="col") for index, text in enumerate(headers)))
    body = (h("tr", h("th", first, scope="row"), (h("td.number", cell) for cell in others)) for first, *others in rows)
    return h("table.plain", h("thead", head), h("tbody", body))


def compiling() -> Node | None:
    text = tr("Preparing this game's rules. It happens once, and takes about a minute. You can go on meanwhile.")
    return h("p.busy", text, role="status") if is_compiling() else None


def progress_of(work: Work[Any] | None) -> Content:
    """Its bar and its cancel button while it runs, and afterwards why it failed."""
    if not work or not work.running:
        return work and problems(work.failure)
    now = work.progress
    text = f"{now.stage} {figure(now.done)} {now.unit}".strip() if now else ""
    bar = h("progress", value=now.done, max=now.total, key=1) if now and now.total else h("progress")
    return [compiling(), h("div.working", bar, h("small", text), button(tr("Cancel"), work.cancel.set))]
