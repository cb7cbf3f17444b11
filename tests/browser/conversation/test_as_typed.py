"""What people type and paste, as a browser shows and copies it."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from chat.factories import ChatFactory
from chat.identity.actor import Actor
from chat.messages import actions
from tests.typed_texts import AS_TYPED

PHONE = {"width": 390, "height": 800}
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def text_of(window, seq):
    return window.message(seq).locator(".markdown")


def copied(window, seq):
    text_of(window, seq).evaluate("text => getSelection().selectAllChildren(text)")
    window.page.keyboard.press("Control+C")
    return window.page.evaluate("navigator.clipboard.readText()")


def paste(window, text):
    window.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    window.field.press("Control+V")


def left_of(locator, word):
    return locator.evaluate(
        """(text, word) => {
            const nodes = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
            while (!nodes.nextNode().data.includes(word));
            const range = new Range(), at = nodes.currentNode.data.indexOf(word);
            range.setStart(nodes.currentNode, at);
            range.setEnd(nodes.currentNode, at + word.length);
            return range.getBoundingClientRect().left;
        }""",
        word,
    )


def test_every_character_line_and_indent_is_shown_and_copied(open_chat, anna, room):
    lists = ["Down:\n- web1\n- web2\nAll fine", "a\n\n- b\n\n\nc\n  d", "1. a\n   - b\n2. c"]
    shown = {text: text for text in [*AS_TYPED, *lists]} | {
        "1. Run:\n```sh\nls\n```\n2. **Done**": "1. Run:\nls\n2. Done",
        "```SELECT * FROM t\n  WHERE id = 1```": "SELECT * FROM t\n  WHERE id = 1",
    }
    seqs = {room.say(anna, typed): text for typed, text in shown.items()}
    window = open_chat(anna, room, permissions=CLIPBOARD)
    window.page.evaluate("document.activeElement.blur()")
    assert {seq: copied(window, seq).rstrip("\n") for seq in seqs} == seqs


def test_a_part_of_a_list_is_copied_with_the_numbers_that_it_covers(open_chat, anna, room):
    room.say(anna, "1. one\n2. two\n3. three")
    window = open_chat(anna, room, permissions=CLIPBOARD)
    window.page.evaluate("document.activeElement.blur()")
    select = """(text, [first, start, last, end]) => {
        const items = [...text.querySelectorAll("li")].map(item => item.firstChild);
        getSelection().setBaseAndExtent(items[first], start, items[last], end);
    }"""
    parts = {(1, 0, 2, 5): "2. two\n3. three", (0, 1, 1, 2): "ne\n2. tw", (1, 0, 1, 3): "two"}
    for ends, text in parts.items():
        text_of(window, 1).evaluate(select, list(ends))
        window.page.keyboard.press("Control+C")
        assert window.page.evaluate("navigator.clipboard.readText()") == text
    expect(text_of(window, 1).locator("li")).to_have_text(["one", "two", "three"])


def test_a_wide_table_scrolls_sideways_with_its_words_whole(open_chat, axe, anna, room):
    room.say(anna, "\n".join(f"{cell}|" * 8 for cell in ["quarter", "-", "1234.56"]))
    window = open_chat(anna, room, viewport=PHONE)
    lines = """cell => {
        const all = new Range();
        all.selectNodeContents(cell);
        return all.getClientRects().length;
    }"""
    assert [cell.evaluate(lines) for cell in text_of(window, 1).locator("td").all()] == [1] * 8
    table = text_of(window, 1).locator(".table-scroll")
    assert table.evaluate("one => one.scrollWidth > one.clientWidth")
    assert table.bounding_box()["x"] + table.bounding_box()["width"] <= PHONE["width"]
    axe(window.page)


def test_each_paragraph_has_its_direction_and_code_runs_left_to_right(open_chat, anna, room):
    room.say(anna, "Hello there\n\nשלום Anna מה\nthen עולם last")
    room.say(anna, "مرحبا `--all f(x);`\n```\n./run;\n```")
    room.say(anna, "@channel שלום")
    window = open_chat(anna, room)
    assert left_of(text_of(window, 3), "שלום") < left_of(text_of(window, 3), "@")
    first, second = text_of(window, 1), text_of(window, 2)
    assert left_of(first, "מה") < left_of(first, "Anna") < left_of(first, "שלום")
    assert left_of(first, "then") < left_of(first, "last")
    assert left_of(second, "--") < left_of(second, ";") < left_of(second, "مرحبا")
    assert left_of(second, "./") < left_of(second, "run")


def test_a_live_quote_is_as_after_a_reload(open_chat, anna, boris, room):
    room.say(boris, "**Release** [doc](https://example.com)")
    window = open_chat(anna, room)
    window.press(1, "Reply")
    expect(window.page.locator("#reply-bar")).to_contain_text("Release doc")
    window.send("Thanks")
    expect(window.message(2)).to_contain_text("Release doc")
    actions.edit(Actor(boris.pk), room.id, 1, "*Now* `a<b`\n- c")
    expect(window.message(2)).to_contain_text("Now a<b c")
    window.page.reload()
    expect(window.message(2)).to_contain_text("Now a<b c")


@pytest.mark.parametrize(
    ("text", "button", "parts", "shown"),
    [
        ("web:\n  image: *a*\n", "Make it code", "pre", ["web:\n  image: *a*"]),
        ("a\tb\r\n\tc|d\r\n", "Make it a table", "th, td", ["a", "b", "", "c|d"]),
    ],
)
def test_a_paste_offers_to_become_code_or_a_table(
    open_chat, axe, anna, room, text, button, parts, shown
):
    window = open_chat(anna, room, permissions=CLIPBOARD, viewport=PHONE)
    offer = window.page.get_by_role("button", name=button)
    paste(window, "Dear all,\nsee you at ten. ")
    expect(window.field).to_have_value("Dear all,\nsee you at ten. ")
    expect(offer).to_have_count(0)
    paste(window, text)
    expect(offer).to_be_visible()
    axe(window.page)
    offer.press("Enter")
    expect(offer).to_have_count(0)
    window.page.keyboard.press("Enter")
    expect(text_of(window, 1).locator(parts)).to_have_text(shown)


def test_channels_and_emoji_are_completed_and_no_member_list_is_fetched(open_chat, anna, room):
    design = ChatFactory(title="Design team", private=False)
    window, asked = open_chat(anna, room), []
    window.page.on("request", lambda request: asked.append(request.url))
    for typed, offered in [("@he", "@here"), ("#des", "#design-team"), (":tad", ":tada:")]:
        window.field.press_sequentially(typed)
        expect(window.page.get_by_role("option")).to_contain_text([offered])
        window.field.press("Tab")
        expect(window.page.get_by_role("option")).to_have_count(0)
    expect(window.field).to_have_value("@here #design-team 🎉 ")
    window.field.press("Enter")
    expect(text_of(window, 1).get_by_role("link")).to_have_attribute("href", f"/chats/{design.pk}")
    assert not [url for url in asked if url.endswith("/members")]


def test_names_are_completed_while_editing_too(open_chat, axe, anna, room):
    room.say(anna, "ask")
    window = open_chat(anna, room)
    page, keys = window.page, window.page.keyboard
    window.field.press("ArrowUp")
    editor = page.get_by_label("Edit the message")
    for typed, key in [(" :tad", "Escape"), (" @bo", "Enter")]:
        keys.type(typed)
        expect(page.get_by_role("option").first).to_be_in_viewport(ratio=1)
        keys.press(key)
    expect(editor).to_have_value("ask :tad @boris ")
    axe(page)
    keys.press("Enter")
    expect(text_of(window, 1).locator(".mention")).to_have_text("@boris")


def test_enter_takes_the_offer_for_the_whole_word_even_if_it_comes_late(open_chat, anna, room):
    window, held = open_chat(anna, room), []
    window.field.press_sequentially("@")
    expect(window.page.get_by_role("option").first).to_contain_text("@boris")
    window.page.route("**/completions?*", lambda route, _request: held.append(route))
    window.field.press("h")
    window.field.press("Enter")
    window.wait_for(lambda: held)
    held[0].continue_()
    expect(window.field).to_have_value("@here ")


def test_a_file_shows_its_whole_name_and_is_gone_with_its_message(open_chat, anna, room):
    name = '27" 会議\u3000report of the whole department for the third quarter, final v2.png'
    picture = BytesIO()
    Image.new("RGBA", (40, 40)).save(picture, "PNG")
    files = [(name + ".txt", b"secret"), (name, picture.getvalue())]
    window = open_chat(anna, room, viewport=PHONE)
    window.page.locator("[name=picker]").set_input_files(
        [{"name": one, "mimeType": "text/plain", "buffer": content} for one, content in files]
    )
    expect(window.page.locator(".attachments .hint")).to_have_count(2)
    window.field.press("Enter")
    label = window.message(1).locator(".file-name")
    expect(label).to_be_visible()
    assert label.text_content() == name + ".txt"
    assert label.evaluate("one => one.scrollWidth <= one.clientWidth")

    urls = window.message(1).locator(".files a").evaluate_all("all => all.map(one => one.href)")
    statuses = """urls => Promise.all(urls.map(async url => {
        const reply = await fetch(url, { cache: "force-cache" });
        await reply.blob();
        return reply.status;
    }))"""
    assert window.page.evaluate(statuses, urls) == [200, 200]
    actions.delete(Actor(anna.pk), room.id, 1)
    assert window.page.evaluate(statuses, urls) == [404, 404]
