import pytest

from tests.rendering import shown, visible
from vk_pipeline.vk.objects import Group, Message, Messages, Profile
from vk_pipeline.vk.wording import text_of

SIZES = [{"width": 600, "url": "https://pp.example/b (1).jpg"}, {"width": 75, "url": "https://s"}]


def message(**fields):
    return Message(**{"id": 1, "peer_id": 1, "from_id": 1, "date": 1, **fields})


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({}, "…"),
        (
            {"text": "Look", "attachments": [{"type": "photo", "photo": {"sizes": SIZES}}]},
            "Look\n📎 [photo](https://pp.example/b%20%281%29.jpg)",
        ),
        ({"attachments": [{"type": "link", "link": {"url": "javascript:alert(1)"}}]}, "📎 link"),
        ({"attachments": [{"type": "wall_reply"}]}, "📎 wall reply"),
        ({"fwd_messages": [{}, {}], "geo": {"type": "point"}}, "📎 forwarded × 2\n📎 location"),
    ],
)
def test_what_is_not_text_is_still_shown(fields, text):
    assert text_of(message(**fields)) == text


@pytest.mark.parametrize(
    "typed", ["2*3*4 см", "# 15 не пришёл", "[vk.com](https://other.example)", "¯\\_(ツ)_/¯"]
)
def test_what_a_visitor_typed_is_not_markdown(typed):
    assert visible(shown(text_of(message(text=typed)))) == visible(typed)


@pytest.mark.parametrize(
    ("from_id", "name"), [(1, "Анна К"), (-1, "The Shop"), (2, "id2"), (-2, "club2")]
)
def test_a_sender_has_a_name_or_else_an_address(from_id, name):
    reply = Messages([], [Profile(1, "Анна", "К")], [Group(1, "The Shop")])
    assert reply.sender_name(message(from_id=from_id)) == name
