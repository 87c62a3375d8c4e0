"""A form for any table of a file, made from its model. The loader alone says what is wrong in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import tomlkit
from pydantic import ValidationError

from ....scenarios.files.writing import inline
from ....scenarios.model.overrides import typed_value
from ....sim.interface.ability_spec import AbilitySpec
from ....sim.interface.gear import Catalogue, GearSpec, figures_text
from ....sim.interface.spec import Spec, shown_word
from ....sim.language.names import Vocabulary, fold
from ....sim.language.translation import named, tr
from .abilities import CONDITIONS, usual_abilities
from .controls import (
    adder,
    button,
    capitalised,
    checkbox,
    fold_out,
    grid,
    labelled,
    problems,
    remove_button,
    select,
    sign,
)
from .fields import Field, fields_of, label_of
from .nodes import Content, Node, h
from .slots import Slot

_NOT_SHOWN = ("set_aside", "left_out")


def understood(slot: Slot) -> Spec | None:
    """The table with its defaults and its catalogue's figures, if it has no mistake."""
    try:
        return slot.shape.spec.model_validate(slot.value or {}) if slot.shape.spec else None
    except ValidationError:
        return None


def form(slot: Slot, keys: Iterable[str] | None = None, kind: str = "") -> Node:
    """The fields of these keys. By default all, with the mistakes that are about the whole table."""
    spec, known = slot.shape.spec, understood(slot)
    assert spec
    fields = fields_of(spec)
    shown = [key for key in (fields if keys is None else keys) if key in fields and key not in _NOT_SHOWN]
    rows = [
        _field(label_of(spec, key), slot / key, fields[key], getattr(known, fields[key].attribute, fields[key].default))
        for key in shown
    ]
    return grid(rows, keys is None and [problems(slot.messages_outside(shown)), strays(slot)], kind=kind)


def strays(slot: Slot) -> Content:
    """A way to take out each key that is refused and has no field."""
    known = fields_of(slot.shape.spec) if slot.shape.spec else {}
    keys = [key for key in slot.table if key not in known and (slot / key).mistakes]
    return [button(tr("Remove {name}", name=key), lambda key=key: (slot / key).put(None)) for key in keys]


def _field(label: str, slot: Slot, field: Field, assumed: Any) -> Node:
    """`assumed` is the value that is played."""
    types = field.types
    if slot.shape.spec:
        return _tables(label, slot, assumed) if list in types else _table(label, slot, field, assumed)
    if field.vocabulary and list in types:
        return word_list(label, slot, _options(field.vocabulary), field.vocabulary.shown, field.vocabulary.find)
    if field.vocabulary and types == {str}:
        return _word(label, slot, field.vocabulary, assumed)
    if types == {bool}:
        return _switch(label, slot, field, assumed)
    if types == {dict} and field.inner == {int}:
        return _scores(label, slot, field)
    if types in ({int}, {float}) or (int in types and field.attribute != "damage"):  # damage may be dice
        return number(label, slot, assumed, field.low, field.high, float not in types)
    if types == {list} and field.inner <= {int, float, str}:
        return listed(label, slot, assumed, CONDITIONS if field.attribute == "when" else "")
    return text(label, slot, assumed, str if types == {str} else typed_value)


def written(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:.10g}" if isinstance(value, float) else tomlkit.item(inline(value)).as_string().replace("\n", "")


def text(label: str, slot: Slot, assumed: Any = None, read: Callable[[str], Any] = str, hints: str = "") -> Node:
    """`hints` is the id of a list of suggestions."""

    def put(typed: str) -> None:
        slot.put(read(typed.strip()) if typed.strip() else None)

    field = h(
        "input",
        type="text",
        value=written(slot.value),
        placeholder=written(assumed or None),
        list=hints or None,
        on=put,
    )
    return labelled(label, field, slot.messages, "text")


def listed(label: str, slot: Slot, assumed: Any, hints: str = "") -> Node:
    """A list, typed with commas."""

    def joined(value: Any) -> Any:
        return ", ".join(map(written, value)) if isinstance(value, list) else value

    def read(typed: str) -> list[Any]:
        return [typed_value(item.strip()) for item in typed.split(",") if item.strip()]

    return text(label, slot.holding(joined(slot.value)), joined(assumed), read, hints)


def number(label: str, slot: Slot, assumed: Any, low: float | None, high: float | None, whole: bool = True) -> Node:
    if slot.value is not None and type(slot.value) not in (int, float):
        return text(label, slot, assumed, typed_value)

    def put(typed: str) -> None:
        slot.put(short(float(typed)) if typed else None)

    bounds = {"min": low, "max": high, "step": 1 if whole else 0.05 if high == 1 else "any"}
    field = h("input", type="number", value=written(slot.value), placeholder=written(assumed), on=put, **bounds)
    return labelled(label, field, slot.messages)


def short(value: float) -> float:
    """A file writes 3, not 3.0."""
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _switch(label: str, slot: Slot, field: Field, assumed: Any) -> Node:
    if not field.optional:
        return checkbox(label, bool(assumed if slot.value is None else slot.value), slot.put, slot.messages)
    answers = {True: tr("yes"), False: tr("no")}
    usual = f"({answers[assumed]})" if slot.value is None and assumed is not None else ""
    return labelled(label, select([(None, usual), *answers.items()], slot.value, slot.put), slot.messages)


def _options(vocabulary: Vocabulary[Any]) -> dict[str, str]:
    return {name: name if name.isupper() else vocabulary.shown(name).replace("_", " ") for name in vocabulary.entries}


def _word(label: str, slot: Slot, vocabulary: Vocabulary[Any], assumed: Any) -> Node:
    options, given = _options(vocabulary), slot.value and (vocabulary.find(str(slot.value)) or slot.value)
    usual = f"({options.get(assumed, assumed)})" if given is None and assumed else ""

    def put(word: str | None) -> None:
        slot.put(word and (word if word.isupper() else slot.worded(vocabulary.shown, word)))

    return labelled(label, select([(None, usual), *options.items()], given, put), slot.messages)


def word_list(
    label: str, slot: Slot, options: dict[str, str], wording: Callable[[str], str], meaning: Callable[[str], str | None]
) -> Node:
    given = [meaning(str(item)) or str(item) for item in slot.items]
    chips = [
        h("span.chip", name := options.get(word, word), remove_button(name, lambda at=at: (slot / at).put(None)))
        for at, word in enumerate(given)
    ]
    left = [(word, name) for word, name in options.items() if word not in given]
    add = adder(label, left, lambda word: slot.append(slot.worded(wording, word)), tr("Add"))
    return _group(label, h("div.chips", chips, add), problems(slot.messages))


def _group(label: str, *content: Content) -> Node:
    return h("fieldset", h("legend", label), *content)


def _scores(label: str, slot: Slot, field: Field) -> Node:
    """Skills that players name freely."""
    scores = [number(capitalised(named(name)), slot / name, None, field.low, field.high) for name in slot.table]

    def add(name: str) -> None:
        if name.strip() and name.strip() not in slot.table:
            (slot / name.strip()).put(max(1, field.low or 0))

    new = h("input", type="text", value="", placeholder=tr("Type its name"), on=add)
    hint = scores and h("small", tr("Empty a score to remove it."))
    messages = problems(slot.messages_outside(slot.table))
    return _group(
        label, grid(scores, labelled(tr("Add: {kind}", kind=label), new, kind="text")), hint or None, messages
    )


def _spelled_out(slot: Slot, played: Any) -> Slot:
    """A shorthand, such as a name alone, as the table that it stands for."""
    spec, value = slot.shape.spec, slot.value
    if isinstance(value, dict) or spec is None:
        return slot
    if isinstance(value, str) and issubclass(spec, GearSpec) and spec.catalogue.find(value):
        return slot.holding({"name": value})
    if isinstance(played := understood(slot) or played, Spec):
        return slot.holding(played.model_dump(exclude_unset=True, exclude_none=True, by_alias=True))
    return slot.holding({"name" if "name" in fields_of(spec) else "kind": value})


def _renamable(slot: Slot, gear: Catalogue) -> Slot:
    """Gear from the book keeps its figures when it is given a name of its own."""
    shipped = gear.find(str(slot.table.get("name")))

    def put(new: dict[str, Any] | None) -> None:
        if shipped and new and not gear.find(str(new.get("name"))):
            new = new | gear[shipped] | new
        slot.put(new)

    return replace(slot, put=put)


def _item(label: str, slot: Slot, played: Any, raise_it: Content = None) -> Node:
    """A line that unfolds into the item's own form."""
    spec, typed = slot.shape.spec, slot.value
    assert spec
    slot = _spelled_out(slot, played)
    slot = _renamable(slot, spec.catalogue) if issubclass(spec, GearSpec) else slot
    known, name = understood(slot), str(slot.table.get("name") or "")
    shipped = issubclass(spec, GearSpec) and spec.catalogue.find(name)
    name = spec.catalogue.shown(shipped) if shipped and issubclass(spec, GearSpec) else named(name)
    name = capitalised(name or shown_word(spec, "kind", str(slot.table.get("kind", ""))) or label)
    given = {key: value for key, value in slot.table.items() if key != "name"}
    if isinstance(known, GearSpec):
        given = known.model_dump(exclude={"name", *_NOT_SHOWN}, exclude_defaults=True, by_alias=True)
    title = [h("b", name), " ", h("small", figures_text(given, spec))]
    # A list may hold what is no item of its kind, as armour may hold a shield.
    foreign = isinstance(typed, str) and known is None and not slot.mistakes
    line = h("p", title) if foreign else fold_out(title, form(slot), opened=bool(slot.mistakes) or not given)
    return h("div.item", line, raise_it, remove_button(name, lambda: slot.put(None)))


def _new_item(label: str, slot: Slot, put: Callable[[Any], object]) -> Node:
    spec = slot.shape.spec
    assert spec
    if issubclass(spec, AbilitySpec):
        return adder(tr("Add: {kind}", kind=label), ((one, one["name"]) for one in usual_abilities()), put, tr("Add"))
    if not issubclass(spec, GearSpec):
        blank = {"name": f"{label} {len(slot.items) + 1}"} if "name" in fields_of(spec) else {}
        return button(f"+ {tr('Add')}", lambda: put(blank), "adds", aria_label=tr("Add: {kind}", kind=label))
    gear = spec.catalogue
    options: Sequence[tuple[Any, str]] = sorted(_options(gear).items(), key=lambda option: fold(option[1]))
    own = {"name": tr("my own")} | next(iter(gear.entries.values()), {})

    def add(choice: Any) -> None:
        put(slot.worded(gear.shown, choice) if isinstance(choice, str) else choice)

    return adder(tr("Add: {kind}", kind=label), [*options, (own, tr("One of your own…"))], add, tr("Add"))


def _table(label: str, slot: Slot, field: Field, assumed: Any) -> Node:
    if isinstance(field.default, Spec):  # it is always there, as stats are
        filled = slot if slot.value is None else _spelled_out(slot, assumed)
        return _group(label, form(filled.tidy(), kind="scores"))
    return _group(label, _new_item(label, slot, slot.put) if slot.value is None else _item(label, slot, assumed))


def _tables(label: str, slot: Slot, assumed: Any) -> Node:
    if type(slot.value) in (int, float) and isinstance(assumed, list):  # as in armour = 8
        slot = slot.holding([item.model_dump(exclude_unset=True, exclude_none=True, by_alias=True) for item in assumed])
    items = slot.items

    def raised(at: int) -> Node:
        return sign("↑", tr("Put it first"), lambda: slot.put([items[at], *items[:at], *items[at + 1 :]]))

    ordered = slot.shape.spec and issubclass(slot.shape.spec, GearSpec)
    lines = [_item(label, slot / at, None, raised(at) if at and ordered else None) for at in range(len(items))]
    return _group(label, lines, _new_item(label, slot, slot.append), problems(slot.messages_outside(range(len(items)))))
