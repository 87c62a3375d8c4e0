"""Progress bars: on standard error, and only when it is a terminal."""

from typing import Any

from tqdm import tqdm


def bar(total: int | None, unit: str, shown: bool = True, label: str | None = None) -> Any:
    return tqdm(
        total=total,
        desc=label,
        unit=f" {unit}",
        unit_scale=True,
        leave=False,
        delay=0.3,
        disable=None if shown else True,
    )
