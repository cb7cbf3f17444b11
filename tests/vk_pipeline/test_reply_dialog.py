from playwright.sync_api import expect

from chat.factories import ChatMemberFactory
from chat.identity.actor import Actor
from chat.messages import actions


def test_replying_on_vk_now_and_later(link, arrive, pipeline, open_page, axe):
    community = link()
    community.desk.delete()
    arrive(community, "Are you open on Sunday?")
    clerk = ChatMemberFactory(chat=community.chat).user
    actions.send(Actor.of(clerk), community.chat_id, "Who takes this one?")
    page = open_page(clerk, f"/chats/{community.chat_id}")
    dialog, item = page.get_by_role("dialog"), page.get_by_role("menuitem", name="Reply on VK")

    def message(seq):
        return page.locator(f'#timeline .message[data-seq="{seq}"]')

    def open_menu(seq):
        message(seq).hover()
        message(seq).get_by_role("button", name="More actions").click()
        expect(page.get_by_role("menu")).to_be_visible()

    def reply(text, when=""):
        dialog.get_by_label("Your reply").fill(text)
        dialog.get_by_label("Send later").fill(when)
        dialog.get_by_role("button", name="Send to VK").click()

    open_menu(2)
    expect(item).to_have_count(0)
    page.keyboard.press("Escape")

    open_menu(1)
    item.click()
    reply("Yes, until six.")
    expect(message(3)).to_contain_text("Waiting to go to VK")
    pipeline.start()
    expect(message(3)).to_contain_text("Sent to VK")

    open_menu(1)
    item.click()
    reply("Did you find us?", "yesterday 9:00")
    expect(dialog.get_by_role("alert")).to_contain_text("past")
    expect(dialog.get_by_label("Your reply")).to_have_value("Did you find us?")
    axe(page)
    reply("Did you find us?", "tomorrow 9:00")
    expect(page.locator("#toasts")).to_contain_text("It goes to VK")
    assert [each["message"] for each in community.vk.sent] == ["Yes, until six."]
