"""The tables of a scenario file, as pydantic models that forgive spelling and explain every refusal."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from ..language.names import Vocabulary, fold, near_misses, shortened, words
from ..language.translation import figure, in_french, named, tr

MOST_ROUNDS = 10_000
MOST_HP = 1_000_000
MOST_METRES = 100_000

_MOST_STRAYS = 30  # unknown keys of one table that are explained: each suggestion takes time


def _expected() -> dict[str, str]:
    """What to write instead, by the kind of pydantic's error."""
    return {
        "int_type": tr("a whole number, without quotes"),
        "float_type": tr("a number, without quotes"),
        "finite_number": tr("a finite number"),
        "bool_type": tr("true or false, without quotes"),
        "string_type": tr("text in quotes"),
        "list_type": tr("a list in square brackets"),
        "dict_type": tr("a table, such as { key = value }"),
        "model_type": tr("a table, such as { key = value }"),
        "greater_than_equal": tr("{ge} or more"),
        "greater_than": tr("more than {gt}"),
        "less_than_equal": tr("{le} or less"),
        "less_than": tr("less than {lt}"),
        "too_long": tr("at most {max_length} items"),
        "too_short": tr("at least {min_length} items"),
        "string_too_long": tr("at most {max_length} characters"),
    }


def written(value: Any) -> str:
    """A value as TOML writes it, cut short."""
    if isinstance(value, list | dict):
        return tr("a list of {count}", count=len(value)) if isinstance(value, list) else tr("a table")
    return shortened(f'"{value}"' if isinstance(value, str) else str(value).lower())


def explain(error: ErrorDetails, spec: "type[Spec] | None" = None) -> str:
    """One of pydantic's errors, for someone who does not program."""
    kind, context = error["type"], error.get("ctx", {})
    if kind == "value_error":
        return str(context["error"])
    if kind == "missing":
        key = str(error["loc"][-1])
        return tr('"{key}" is missing. Add it.', key=spec.keys().shown(key) if spec else key)
    if kind != "mistake" and (expected := _expected().get(kind)):
        bounds = {name: figure(bound, ",.15g") for name, bound in context.items() if isinstance(bound, int | float)}
        expected = expected.format(**bounds) if bounds else expected
        return tr("{value} will not do here. Write {expected}.", value=written(error["input"]), expected=expected)
    return error["msg"]


def mistakes(found: Iterable[tuple[tuple[int | str, ...], str]]) -> ValidationError:
    """An error that places each message at a key below the table being checked."""
    details = [
        InitErrorDetails(type=PydanticCustomError("mistake", "{text}", {"text": text}), loc=place, input=None)
        for place, text in found
    ]
    return ValidationError.from_exception_data("scenario", details)


class Spec(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False, extra="forbid", defer_build=True)

    kind_of_key: ClassVar[str] = "key"
    # Other names of keys, French above all. A subclass adds to its parents'.
    aliases: ClassVar[Mapping[str, str]] = {"nom": "name"}
    # Keys of real sheets, in any language, that play no part in a fight. A subclass adds to its parents'.
    outside_combat: ClassVar[tuple[str, ...]] = ()
    # Whether players may invent keys, as some books let them invent skills.
    open_ended: ClassVar[bool] = False

    @classmethod
    def keys(cls) -> Vocabulary[str]:
        return _keys(cls)

    @classmethod
    def other_keys(cls) -> Vocabulary[str]:
        """Those that it accepts, and does not play."""
        return _other_keys(cls)

    @classmethod
    def is_invented(cls, key: str) -> bool:
        """Whether an unknown key is a player's own, rather than a slip for one that matters."""
        known = cls.keys()
        return cls.open_ended and not known.find(key) and not near_misses(key, [*known.entries, *known.aliases])

    @classmethod
    def without_extras(cls, data: dict[str, Any]) -> dict[str, Any]:
        """The table with whatever is accepted but not played moved out of the way."""
        return data

    @classmethod
    def cure_for(cls, key: str, value: Any) -> str | None:
        """The message for an unknown key whose meaning is plain, and which is written another way."""
        return None

    def is_also_called(self, name: str) -> bool:
        """Whether a name is its own in the other language."""
        return same(in_french(name), in_french(getattr(self, "name", "")))

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Turn a shorthand, such as the name of a weapon, into a table. A table comes with its English keys."""
        return data

    @classmethod
    def in_english(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        """The same table under its English keys. An unknown or repeated key stays as it is, to be refused later."""
        table: dict[str, Any] = {}
        for key, value in data.items():
            name = cls.keys().find(key) or key
            field = cls.model_fields.get(name)
            inner = field and field.annotation
            if isinstance(value, dict) and isinstance(inner, type) and issubclass(inner, Spec):
                value = inner.in_english(value)
            table[key if name != key and (name in data or name in table) else name] = value
        return table

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        data = cls.expand(cls.in_english(data) if isinstance(data, dict) else data)
        if not isinstance(data, dict):
            return handler(data)
        data, known = cls.without_extras(data), cls.keys()
        strays = [key for key in data if key not in known.entries]
        found: list[tuple[tuple[int | str, ...], str]] = [
            ((key,), cls.cure_for(key, data[key]) or _stray(key, cls)) for key in strays[:_MOST_STRAYS]
        ]
        try:
            spec = handler({key: value for key, value in data.items() if key in known.entries})
        except ValidationError as error:
            # Beside a misspelt key, "missing" would only say the same thing again.
            found += [(e["loc"], explain(e, cls)) for e in error.errors() if not (strays and e["type"] == "missing")]
            raise mistakes(found) from None
        if found:
            raise mistakes(found)
        return spec


def inner_spec(spec: type[Spec] | None, key: str) -> type[Spec] | None:
    """The model of the table, or of the tables, under a key."""
    field = spec.model_fields.get(key) if spec else None
    hints = [field.annotation] if field else []
    while hints:
        hint = hints.pop()
        if isinstance(hint, type) and issubclass(hint, Spec):
            return hint
        hints += getattr(hint, "__args__", ())
    return None


def shown_word(spec: type[Spec] | None, key: str, word: str) -> str:
    """A key's value in the current language, when it comes from a `one_of`."""
    field = spec.model_fields.get(key) if spec else None
    hints = [field.annotation, *field.metadata] if field else []
    while hints:
        hint = hints.pop()
        if isinstance(known := getattr(getattr(hint, "func", None), "__self__", None), Vocabulary):
            return known.shown(word)
        hints += [*getattr(hint, "__args__", ()), *getattr(hint, "__metadata__", ())]
    return re.sub(r"^[a-z][a-z_ ]+[a-z]", lambda found: named(found[0], "value"), word)


def _stray(key: str, spec: type[Spec]) -> str:
    if other := spec.keys().find(key):
        return tr('"{key}" repeats "{other}". Keep one.', key=key, other=spec.keys().shown(other))
    return spec.keys().complaint(key, spec.other_keys().entries)


@cache
def _other_keys(spec: type[Spec]) -> Vocabulary[str]:
    lists = ("outside_combat", "derived_keys", "unplayed_keys")
    found = [key for base in spec.__mro__ for name in lists for key in vars(base).get(name, ())]
    return words(spec.kind_of_key, [key for key in found if not spec.keys().find(key)])


@cache
def _keys(spec: type[Spec]) -> Vocabulary[str]:
    aliases = {alias: name for base in reversed(spec.__mro__) for alias, name in vars(base).get("aliases", {}).items()}
    return words(spec.kind_of_key, [field.alias or name for name, field in spec.model_fields.items()], aliases)


def one_of(kind: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> AfterValidator:
    """For `Annotated[str, one_of(...)]`: a word from a list, kept under its English name."""
    return AfterValidator(words(kind, names, aliases).name)


def listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def _named(text: str) -> str:
    if not text.strip():
        raise ValueError(tr("a name cannot be empty. Write one."))
    return text.strip()


def _point(value: Any) -> Any:
    numbers = isinstance(value, list) and len(value) == 2 and all(type(v) in (int, float) for v in value)
    if not numbers or not all(abs(v) <= MOST_METRES for v in value):
        most = figure(MOST_METRES)
        raise ValueError(
            tr(
                "{value} is not a position. Write [x, y] in metres, each within ±{most}.",
                value=written(value),
                most=most,
            )
        )
    return value


def _point_or_place(value: Any) -> Any:
    return value if isinstance(value, str) else _point(value)


OneOrMany = BeforeValidator(listed)  # a lone item stands for a list of one
Name = Annotated[str, Field(max_length=200), AfterValidator(_named)]
Point = Annotated[list[float], BeforeValidator(_point)]
Position = Annotated[list[float] | str, BeforeValidator(_point_or_place)]
Metres = Annotated[float, Field(ge=0, le=MOST_METRES)]
Share = Annotated[float, Field(ge=0, le=1)]


def same(one: str, other: str) -> bool:
    return fold(one) == fold(other)
