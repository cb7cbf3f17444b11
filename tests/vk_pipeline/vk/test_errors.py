import pytest

from vk_pipeline.vk.errors import Handling, VkError


@pytest.mark.parametrize(
    ("handling", "codes"),
    [
        (Handling.RETRY_SHORTLY, [6]),
        (Handling.BACK_OFF, [1, 10, 36, 43, 12345]),
        (Handling.LONG_PAUSE, [9, 29]),
        (Handling.PAUSE_GROUP, [5, 14, 17, 27, 28, 38, 203, 1117]),
        (Handling.PARK, [7, 15]),
        (Handling.DEAD_LETTER, [3, 8, 100, 104, 105, 901, 914, 1012]),
    ],
)
def test_each_code_has_its_handling(handling, codes):
    assert {VkError(code, "").handling for code in codes} == {handling}
