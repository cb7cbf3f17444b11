from playwright.sync_api import expect

from chat.factories import ChatMemberFactory
from chat.identity.actor import Actor
from chat.rooms.actions import update

FAMILY = "👩‍👩‍👧‍👦"
MARKUP = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"


def test_emoji_are_shown_unchanged_in_a_message_a_title_and_a_name(open_chat, anna, room):
    anna.display_name = f"🌊 Anna {FAMILY}"
    anna.save()
    window = open_chat(anna, room)
    update(Actor(anna.pk), room.id, title=f"$& {FAMILY}", topic="🇸🇪 only")
    window.send(f"{FAMILY} 👍🏽")
    expect(window.message(1).locator(".message-body")).to_have_text(f"{FAMILY} 👍🏽")
    expect(window.message(1).locator(".message-author")).to_have_text(anna.display_name)
    expect(window.message(1).locator(".avatar")).to_have_text("🌊A")
    expect(window.page.locator("h1")).to_have_text(f"$& {FAMILY}")
    expect(window.page.locator(".chat-subtitle")).to_have_text("🇸🇪 only")
    expect(window.page).to_have_title(f"$& {FAMILY} · Tidechat")


def test_markup_and_script_links_stay_text_everywhere(open_chat, anna, room):
    anna.display_name = "<i>Anna</i>"
    anna.save()
    update(Actor(anna.pk), room.id, title="<i>title</i>", topic=MARKUP)
    room.say(anna, f"{MARKUP} [here](javascript:alert(1))")
    window = open_chat(anna, room)
    window.press(1, "Reply")
    expect(window.page.locator("#reply-bar")).to_contain_text(MARKUP)
    window.send(MARKUP)
    expect(window.message(2).locator(".quote")).to_contain_text(MARKUP)
    expect(window.message(1)).to_contain_text(f"{MARKUP} [here](javascript:alert(1))")
    assert window.page.locator("#chat :is(script, img, i, [href^=javascript])").count() == 0
    assert window.page.evaluate("window.ran") is None


def test_markdown_is_rendered_with_highlighted_code(open_chat, anna, room):
    window = open_chat(anna, room)
    window.send("**bold** https://example.com\n```python\nreturn 'x'\n```\n" + "w" * 900)
    message = window.message(1)
    expect(message.locator(".markdown strong")).to_have_text("bold")
    expect(message.get_by_role("link", name="example.com")).to_have_attribute("target", "_blank")
    colours = message.locator(".highlight :is(.k, .s1), .markdown strong").evaluate_all(
        "spans => spans.map(span => getComputedStyle(span).color)"
    )
    assert len(set(colours)) == 3
    assert message.evaluate("row => row.scrollWidth <= row.clientWidth")


def test_a_mention_is_completed_and_counts_in_any_letter_case(open_chat, anna, boris, room):
    ChatMemberFactory(chat=room.chat, user__username="andrei")
    hers, his = open_chat(anna, room), open_chat(boris, room)
    options = his.page.get_by_role("option")
    his.field.press_sequentially("Hi @AN")
    expect(options).to_contain_text(["@andrei", "@anna"])
    his.field.press("ArrowDown")
    his.field.press("Enter")
    his.field.press_sequentially("and @ch")
    expect(options).to_contain_text(["@channel"])
    his.field.press("Tab")
    expect(his.field).to_have_value("Hi @anna and @channel ")
    assert room.texts() == []

    his.send("Thanks, @Anna!")
    his.send("Write to anna@example.com")
    expect(hers.message(2)).to_be_visible()
    expect(hers.page.locator(".mentions-me .mention")).to_have_text("@Anna")
    expect(his.page.locator(".mentions-me")).to_have_count(0)


def test_text_that_cannot_be_stored_is_refused_and_the_chat_goes_on(open_chat, anna, room):
    window = open_chat(anna, room)
    for escape, cause in (r"\0", "NUL"), (r"\ud83d", "surrogate"):
        window.field.evaluate(
            f"field => {{ field.value = 'a{escape}b'; field.dispatchEvent(new Event('input')) }}"
        )
        window.field.press("Enter")
        expect(window.problem).to_contain_text(cause)
        assert window.field.evaluate(f"field => field.value === 'a{escape}b'")
    window.send("fine")
    expect(window.message(1)).to_contain_text("fine")
    expect(window.problem).to_be_hidden()
