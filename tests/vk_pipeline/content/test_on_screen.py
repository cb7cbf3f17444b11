from playwright.sync_api import expect

from chat.factories import ChatMemberFactory
from tests.vk_pipeline.harness import texts


def test_a_photo_shows_inline_without_a_request_to_vk(
    link, pipeline, rabbit, stand_in, open_page, axe
):
    community = link()
    community.desk.delete()
    vk = community.vk
    earlier = {"from_id": -vk.group_id, "date": 1_767_225_600, "text": "Which mug was it?"}
    attached = [vk.attachment(kind) for kind in ("photo", "doc", "market", "poll", "wall")]
    vk.receive("This one", 77, "Анна К", reply_message=earlier, attachments=attached)
    pipeline.start()
    rabbit.announce(community.group_id, [1])
    texts(community.chat_id, 1)

    page = open_page(ChatMemberFactory(chat=community.chat).user, f"/chats/{community.chat_id}")
    message = page.locator('#timeline .message[data-seq="1"]')
    for shown in ("Which mug was it?", "Blue mug · 590 ₽", "Заказ_1042", "half price"):
        expect(message).to_contain_text(shown)
    picture = message.locator('img[src^="/files/"]').first
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 604)
    assert stand_in.downloads["parcel.jpg"] == 1
    axe(page)


def test_what_arrives_live_is_named_in_the_readers_language(
    link, arrive, pipeline, rabbit, open_page
):
    community = link()
    community.desk.delete()
    arrive(community, "Hello")
    clerk = ChatMemberFactory(chat=community.chat).user
    page = open_page(clerk, f"/chats/{community.chat_id}", locale="ru")
    expect(page.locator("#timeline")).to_contain_text("Hello")
    community.vk.receive("", 77, attachments=[community.vk.attachment("market")])
    pipeline.start()
    rabbit.announce(community.group_id, [2])
    expect(page.locator("#timeline").get_by_role("link", name="Товар")).to_be_visible()
