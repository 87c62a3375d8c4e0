"""A screen as a tree of HTML and SVG nodes. A string in it is always text."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

# A button's takes nothing, a field's its value, a form's its values by name, and a map's the pointer's stroke.
Handler = Callable[..., object]
Content: TypeAlias = "Node | str | bool | Iterable[Content] | None"


class Node(NamedTuple):
    tag: str
    attributes: dict[str, Any]
    children: tuple[Content, ...]
    handler: Handler | None
    key: str | None


def h(selector: str, *children: Content, on: Handler | None = None, key: object = None, **attributes: Any) -> Node:
    """As in `h("button.primary", "Go", on=go)`. Children and attributes that are None or False are left out.

    A node is known by its place among its siblings, and by its `key` when that place may come to hold another thing.
    """
    tag, *classes = selector.split(".")
    given = {
        name.replace("_", "-"): value for name, value in attributes.items() if value is not None and value is not False
    }
    given |= {"class": " ".join(filter(None, classes))} if classes else {}
    return Node(tag, given, children, on, None if key is None else str(key))


def serialised(node: Node, handlers: dict[str, Handler], above: str = "", name: str = "") -> list[Any]:
    """For view.js. `handlers` gains each handler under its node's path."""
    path = f"{above}/{name}"
    if node.handler:
        handlers[path] = node.handler
    children = [
        child if isinstance(child, str) else serialised(child, handlers, path, f"{place}{child.tag}{child.key or ''}")
        for place, child in _flattened(node.children, "")
    ]
    return [node.tag, node.attributes, children, name, int(bool(node.handler))]


def _flattened(children: Iterable[Content], place: str) -> Iterator[tuple[str, Node | str]]:
    """A child that comes and goes does not move its siblings."""
    for index, child in enumerate(children):
        if isinstance(child, Node | str):
            yield f"{place}{index}", child
        elif isinstance(child, Iterable):
            yield from _flattened(child, f"{place}{index}.")
