import re

from playwright.sync_api import expect

from chat.files.store import max_upload_bytes
from tests.browser.conversation.window import png

# Hands a file to the page as a paste or a drop does.
GIVE = """(target, [type, name, size]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(size)], name));
    const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    target.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, init));
}"""


def test_files_come_by_button_paste_and_drop(open_chat, anna, boris, room):
    hers, his = open_chat(anna, room), open_chat(boris, room)
    with hers.page.expect_file_chooser() as chooser:
        hers.page.get_by_role("button", name="Attach files").click()
    chooser.value.set_files({"name": "tide.png", "mimeType": "image/png", "buffer": png(720, 360)})
    hers.field.evaluate(GIVE, ["paste", "<b>pasted.txt", 2048])
    hers.page.locator("#timeline").evaluate(GIVE, ["drop", "dropped.bin", 10])
    expect(hers.page.locator(".attachments .hint")).to_have_count(3)
    hers.page.reload()
    hers.page.get_by_role("button", name="Remove dropped.bin").click()
    hers.page.get_by_role("button", name="Send", exact=True).click()

    image = his.message(1).get_by_role("img", name="tide.png")
    expect(image).to_have_js_property("naturalWidth", 720)
    assert image.evaluate("image => [image.width, image.height]") == [360, 180]
    expect(his.message(1).locator(".file")).to_have_text("<b>pasted.txt2 kB")
    with his.page.expect_download() as download:
        his.message(1).locator(".file").click()
    assert download.value.path().read_bytes() == bytes(2048)
    expect(hers.page.locator(".attachments")).to_be_hidden()


def test_an_upload_shows_progress_and_can_be_cancelled(open_chat, anna, room):
    window = open_chat(anna, room)
    chrome = window.page.context.new_cdp_session(window.page)
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000}
    chrome.send("Network.enable")
    chrome.send("Network.emulateNetworkConditions", slow)
    window.field.evaluate(GIVE, ["paste", "film.mov", 9_000_000])
    expect(window.page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"0\.\d"))
    window.field.fill("with a film")
    window.page.get_by_role("button", name="Remove film.mov").click()
    window.field.press("Enter")
    expect(window.message(1).locator(".message-body")).to_have_text("with a film")


def test_a_file_that_is_too_large_or_does_not_arrive_is_named(open_chat, anna, room):
    window = open_chat(anna, room)
    window.field.fill("kept")
    window.field.evaluate(GIVE, ["paste", "huge.iso", max_upload_bytes() + 1])
    limit = max_upload_bytes() // 2**20
    expect(window.problem).to_have_text(f"huge.iso is larger than the limit of {limit} MB.")
    window.page.route("**/files", lambda route: route.abort())
    window.field.evaluate(GIVE, ["paste", "small.txt", 1])
    expect(window.problem).to_contain_text("small.txt was not uploaded: The server cannot be")
    expect(window.field).to_have_value("kept")


def test_a_failed_upload_is_not_typed_away(open_chat, anna, room):
    window = open_chat(anna, room)
    window.page.route("**/files", lambda route: route.abort())
    window.field.evaluate(GIVE, ["paste", "report.txt", 1])
    expect(window.problem).to_contain_text("report.txt was not uploaded")

    window.field.press_sequentially("Here it is")
    expect(window.problem).to_be_visible()
    window.field.press("Enter")
    expect(window.message(1)).to_contain_text("Here it is")
    expect(window.problem).to_contain_text("report.txt was not uploaded")

    window.field.press("x")
    expect(window.problem).to_be_hidden()
