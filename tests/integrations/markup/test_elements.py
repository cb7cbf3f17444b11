import pytest

from integrations.markup import elements
from tests.rendering import shown


@pytest.mark.parametrize("code", ["a", "`a`", "a ``` b"])
def test_code_may_hold_backticks(code):
    assert shown(elements.code(code)) == code
    assert shown(elements.code_block(code, "py`\nthon")).strip() == code


@pytest.mark.parametrize(
    ("url", "label", "expected"),
    [
        ("https://a.io", "", "<https://a.io>"),
        ("https://a.io/a (b)", "[x]", r"[\[x\]](https://a.io/a%20%28b%29)"),
        ("javascript:alert(1)", "click", "click"),
    ],
)
def test_links(url, label, expected):
    assert elements.link(url, label) == expected
