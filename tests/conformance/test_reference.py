"""docs/reference is true to the code."""

from reference import DOCS, page

from support.modes import every_system


@every_system
def test_the_reference_page_is_current(system):
    assert page(system) == (DOCS / "reference" / f"{system}.md").read_text(encoding="utf-8"), "run `make reference`"
