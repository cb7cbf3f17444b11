import re
import sys

import pytest

from tests.work import assert_linear

TRAILING_SPACES = re.compile(r" +$")


@pytest.mark.parametrize(
    "quadratic",
    [
        lambda text: TRAILING_SPACES.sub("", text + "x"),
        lambda text: re.findall(r"\[.*?\]", text),
        lambda text: [one for one in text for other in text if one < other],
    ],
)
def test_quadratic_work_is_noticed(quadratic):
    with pytest.raises(AssertionError, match="then"):
        assert_linear(quadratic, [" ", "["], [sys.modules[__name__]], count=0, length=40)


def test_linear_work_passes():
    assert_linear(
        lambda text: re.findall(r"\[[^\[\]]*\]|(?<! ) +$", text), [" ", "[", "]"], count=9
    )
