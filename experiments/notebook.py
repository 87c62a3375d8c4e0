"""How a result shows in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

from ..sim.language.translation import figure, tr

_MOST_ROWS = 20


def card(title: str, lines: Iterable[str], headers: Sequence[str], rows: Iterable[Sequence[str]], count: int) -> str:
    """A heading, some sentences and the first of `count` rows. Users' text stays text."""

    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in islice(rows, _MOST_ROWS))
    more = f"<p>{tr('... and {count} more.', count=figure(count - _MOST_ROWS))}</p>" * (count > _MOST_ROWS)
    text = "<br>".join(map(escape, lines))
    table = f"<table><thead>{row('th', headers)}</thead><tbody>{body}</tbody></table>"
    return f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(title)}</b><p>{text}</p>{table}{more}</div>'
