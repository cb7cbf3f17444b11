from playwright.sync_api import expect

from integrations.models import Webhook
from integrations.webhooks import actions
from tests.people import Caller, channel_of


def test_who_may_see_and_remove_a_webhook(client):
    owner, creator, member, outsider = Caller(), Caller(), Caller(), Caller()
    path = f"/chats/{channel_of(owner, creator, member, private=True)}/webhooks"
    first, second = (creator.post(path, {"name": name}) for name in ("CI", "Alerts"))
    assert first["url"].rpartition("/")[2] not in str(list(Webhook.objects.values()))
    listed = member.get(path)["webhooks"]
    assert [(each["name"], each["can_remove"], "url" in each) for each in listed] == [
        ("CI", False, False),
        ("Alerts", False, False),
    ]
    outsider.get(path, 404)
    outsider.post(path, {"name": "x"}, 404)
    outsider.delete(f"/chats/{channel_of(outsider)}/webhooks/{first['id']}", 404)
    member.delete(f"{path}/{first['id']}", 403)
    creator.delete(f"{path}/{first['id']}")
    owner.delete(f"{path}/{second['id']}")
    assert client.post(first["url"], {"text": "x"}, "application/json").status_code == 404


def test_limits(monkeypatch):
    monkeypatch.setattr(actions, "MAX_PER_CHAT", 1)
    owner = Caller()
    path = f"/chats/{channel_of(owner)}/webhooks"
    owner.post(path, {"name": " "}, 400)
    owner.post(path, {"name": "x" * 81}, 400)
    owner.post(path, {"name": "one"})
    owner.post(path, {"name": "two"}, 409)


def test_in_the_browser(open_page, axe, client):
    owner = Caller()
    page = open_page(owner.user, f"/chats/{channel_of(owner, title='ops')}")
    page.get_by_role("button", name="Chat details").click()
    page.get_by_role("button", name="Webhooks").click()
    page.get_by_label("Name of the new webhook").fill("<b>CI</b>")
    page.keyboard.press("Enter")
    url = page.get_by_label("Webhook address").input_value()
    assert (
        client.post(url, {"text": "deployed"}, "application/json", HTTP_HOST="localhost").content
        == b"ok"
    )
    expect(page.locator("#timeline .message").last).to_contain_text("deployed")
    expect(page.locator("#timeline .message .badge")).to_have_text("Webhook")
    axe(page)

    page.get_by_role("button", name="Remove <b>CI</b>").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_role("button", name="Remove <b>CI</b>")).to_have_count(0)
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.suggested_filename == "ops.csv"
    assert "deployed" in download.value.path().read_text()
