import pytest

from integrations.slack.colors import nearest


@pytest.mark.parametrize(
    ("color", "sent"),
    [
        ("red", ["danger", "#D63232", "f00", "#e01e5a", " Red"]),
        ("yellow", ["warning", "#daa038", "#FFA500"]),
        ("green", ["good", "36a64f", "#2eb886"]),
        ("blue", ["#439FE0"]),
        ("purple", ["#764FA5"]),
        ("", ["#ddd", "#000000", "", "#12", None, 7]),
    ],
)
def test_a_colour_becomes_the_nearest_that_we_show(color, sent):
    assert {nearest(each) for each in sent} == {color}
