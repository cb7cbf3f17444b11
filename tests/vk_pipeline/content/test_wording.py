import pytest
from django.utils import translation

from chat.history.record import Body
from chat.messages.content import html_of
from tests.rendering import rendered, shown, visible
from vk_pipeline.content.wording import Wording
from vk_pipeline.demo.attachments import KINDS, sample
from vk_pipeline.vk.objects import Group, Message, Messages, Profile

HOST = "https://files.example"
SIZES = [{"width": 600, "url": "https://pp.example/b (1).jpg"}, {"width": 75, "url": "https://s"}]
NAMES = Messages([], [Profile(77, "Анна", "*К*")], [Group(5, "The Shop")])
# What a reader must see of each sample, and an address that it must lead to.
SHOWN = {
    "photo": (["Photo"], "/parcel.jpg"),
    "audio": (["The Kettles · On Hold · 3:05"], "vk.com/audio77_12"),
    "video": (["Unpacking the parcel · 1:03", "The lid is cracked"], "vk.com/video77_13"),
    "video_playlist": (["All my reviews"], "vk.com/video/playlist/77_14"),
    "doc": (["Document Заказ_1042 [копия].txt"], "/order.txt"),
    "link": (["Mugs elsewhere · https://example.com/mugs", "cheaper"], "example.com/mugs"),
    "market": (["Blue mug · 590 ₽ · MUG-300", "Holds 300 ml"], "vk.com/product-5_16"),
    "gift": (["Gift"], "/gift.jpg"),
    "sticker": (["Sticker"], "/sticker.png"),
    "wall": (["The Shop · 2026-01-01 00:00 UTC", "half price", "Photo"], "vk.com/wall-5_19"),
    "wall_reply": (["Анна *К*", "the blue one?"], "vk.com/wall-5_19?reply=20"),
    "article": (["How to wash a mug", "In three steps"], "vk.com/@club5-mugs"),
    "poll": (["Which colour?", "Blue (3)", "Green (0)"], "vk.com/poll77_22"),
    "podcasts": (["Talking pottery"], "vk.com/podcast-5_23"),
    "call": (["Missed call"], ""),
    "graffiti": (["Graffiti"], "/graffiti.png"),
    "audio_message": (["Voice message 0:04", "Please call me back"], "/voice.mp3"),
}


def message(**fields):
    return Message(**{"id": 1, "peer_id": 1, "from_id": 1, "date": 1, **fields})


def text_of(message):
    return Wording(message, NAMES.name_of).text


def foreign(text, **more):
    return {"from_id": 77, "date": 1_767_225_600, "text": text, **more}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_attachment_says_what_it_is_and_leads_to_it(kind):
    text, (words, address) = text_of(message(attachments=[sample(kind, HOST)])), SHOWN[kind]
    assert [each for each in words if each not in shown(text)] == []
    assert f'{address}" target' in rendered(text) or not address


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({}, "…"),
        (
            {"text": "Look", "attachments": [{"type": "photo", "photo": {"sizes": SIZES}}]},
            "Look\n\n📎 [Photo](https://pp.example/b%20%281%29.jpg)",
        ),
        ({"attachments": [{"type": "gift", "gift": {"thumb_256": "javascript:x"}}]}, "📎 **Gift**"),
        (
            {"attachments": [{"type": "mini_app", "mini_app": {"title": "Go"}}]},
            "📎 **Mini app** Go",
        ),
        (
            {"attachments": [{"type": "doc", "doc": {"title": "a", "ext": "pdf"}}]},
            "📎 **Document** a.pdf",
        ),
        (
            {"attachments": [{"type": "story", "story": {"owner_id": 7, "id": 8}}]},
            "📎 [Story](https://vk.com/story7_8)",
        ),
        (
            {"attachments": [{"type": "market_album", "market_album": {"owner_id": -7, "id": 8}}]},
            "📎 [Album](https://vk.com/market-7?section=album_8)",
        ),
        ({"action": {"type": "chat_create", "text": "Us"}}, "📎 **Event** chat create · Us"),
    ],
)
def test_what_is_not_text_is_still_shown(fields, text):
    assert text_of(message(**fields)) == text


@pytest.mark.parametrize("odd", [None, 5, "x", [], [None], {"sizes": 1, "title": {}, "id": "x"}])
def test_an_odd_shape_costs_nothing_else(odd):
    attachments = [odd, *({"type": kind, kind: odd} for kind in KINDS)]
    fields = dict.fromkeys(["reply_message", "fwd_messages", "geo", "action"], odd)
    assert "Still here" in text_of(message(text="Still here", attachments=attachments, **fields))


def test_a_place_has_its_name_and_position():
    geo = {"coordinates": {"latitude": 59.93, "longitude": 30.31}, "place": {"title": "Невский"}}
    assert "Location Невский · 59.93, 30.31" in shown(text_of(message(geo=geo)))


def test_the_quote_and_forwards_are_set_apart_with_their_authors():
    forward = foreign("2*3*4\n\n# 5", fwd_messages=[foreign("Inner")])
    text = text_of(message(text="Mine", reply_message=foreign("Earlier"), fwd_messages=[forward]))
    by = "Анна *К* · 2026-01-01 00:00 UTC"
    expected = (
        f"📎 In reply to {by} Earlier Mine 📎 Forwarded {by} 2*3*4 # 5 📎 Forwarded {by} Inner"
    )
    assert shown(text).split() == expected.split()
    assert "</blockquote>\n<p>Mine</p>" in rendered(text)
    assert rendered(text).count("<blockquote>") == 3


def test_the_deepest_chain_of_forwards_is_shown_whole():
    chain = []
    for number in range(45):
        chain = [foreign(f"step{number}.", fwd_messages=chain)]
    html = rendered(text_of(message(fwd_messages=chain)))
    assert all(f"step{number}." in html for number in range(45))
    assert html.count("<blockquote>") == 4


def test_labels_are_read_in_the_readers_language_and_typed_ones_are_not():
    text = text_of(message(text="📎 **Poll**", attachments=[sample("poll", HOST)]))
    with translation.override("ru"):
        html = html_of(text, Body(text=text, extra={"vk": {}}), {})
    assert "📎 **Poll**" in html
    assert ">Опрос</a>" in html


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
