import httpx
import pytest
from playwright.sync_api import expect

from tests.fixtures.waiting import wait_until
from tests.integrations.bots import APPROVAL, button, plain, user_id

PHONE = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}


@pytest.fixture
def open_room(open_page, anna, room):
    def open_room(**options):
        page = open_page(anna.user, f"/chats/{room}", **options)
        expect(page.locator("html")).to_have_attribute("data-live", "online")
        return page

    return open_room


def type_in(page, text):
    page.locator("#composer-text").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
def test_blocks_are_drawn_and_reach_the_bot(bot, channel, open_room, open_socket, axe, options):
    hostile = {
        "type": "actions",
        "elements": [button("<img src=x>", "x", url="javascript:alert(1)")],
    }
    ts = bot.slack("chat.postMessage", channel=channel, blocks=[*APPROVAL, hostile])["ts"]
    page = open_room(**options)
    left, right = (page.get_by_text(text).bounding_box() for text in ("Branch", "Tests"))
    assert left["y"] == right["y"] and left["x"] < right["x"]
    expect(page.get_by_role("link", name="Log", exact=True)).to_have_attribute(
        "href", "https://ci.example/7"
    )
    expect(page.get_by_role("button", name="<img src=x>")).to_be_visible()
    axe(page)

    approve = page.get_by_role("button", name="Approve")
    approve.click()
    expect(page.get_by_text("is not connected")).to_be_visible()
    socket = open_socket(bot)
    heard = socket.answering(lambda: page.get_by_label("Region").select_option("South"))
    assert heard["actions"][0]["selected_option"]["value"] == "south"
    heard = socket.answering(lambda: approve.press("Enter"))
    assert heard["state"]["values"]["decide"]["region"]["selected_option"]["value"] == "south"
    bot.slack("chat.update", channel=channel, ts=ts, text="Approved")
    expect(approve).to_have_count(0)


def test_the_composer_completes_and_runs_commands(anna, bot, room, open_room, open_socket, axe):
    anna.post("/me/commands", {"bot": "robot", "name": "deploy", "description": "Ships a build"})
    page = open_room()
    field = page.locator("#composer-text")
    field.fill("/de")
    expect(page.get_by_role("option")).to_contain_text("Ships a build")
    page.keyboard.press("Tab")
    page.keyboard.type("seven")
    page.keyboard.press("Enter")
    expect(page.locator("#composer-problem")).to_contain_text("is not connected")
    expect(field).to_have_value("/deploy seven")

    socket = open_socket(bot)
    who = {"type": "users_select", "action_id": "who", "placeholder": plain("Reviewer")}
    sure = button("Go", "go", confirm={"text": plain("Really?")})
    answer = {"blocks": [{"type": "actions", "elements": [who, sure]}], "text": "Who checks it?"}
    assert socket.answering(lambda: field.press("Enter"), answer)["text"] == "seven"
    private = page.locator(".ephemeral")
    expect(private).to_contain_text("Only you can see this")
    expect(field).to_have_value("")
    axe(page)
    page.get_by_label("Reviewer").focus()
    heard = socket.answering(lambda: page.get_by_label("Reviewer").select_option(str(anna.id)))
    assert heard["actions"][0]["selected_user"] == user_id(anna)
    private.get_by_role("button", name="Go").click()
    heard = socket.answering(page.get_by_role("dialog").get_by_role("button", name="Go").click)
    httpx.post(heard["response_url"], json={"text": "Started"}, timeout=30)
    expect(private).to_contain_text("Started")
    private.get_by_role("button", name="Dismiss").click()
    expect(private).to_have_count(0)

    type_in(page, "/tmp is full")
    assert wait_until(lambda: anna.texts(room)) == ["/tmp is full"]


def test_an_ephemeral_message_is_for_one_member(anna, boris, bot, room, channel, open_room):
    page, secret = open_room(), {"channel": channel, "text": "Psst"}
    assert bot.error("chat.postEphemeral", **secret, user=user_id(boris)) == "user_not_in_channel"
    bot.slack("chat.postEphemeral", **secret, user=user_id(anna))
    expect(page.locator(".ephemeral")).to_contain_text("Psst")
    assert anna.texts(room) == []


def test_an_owner_registers_a_command(anna, bot, open_page, axe):
    page = open_page(anna.user, "/settings/commands", **PHONE)
    page.get_by_label("Command", exact=True).fill("/deploy")
    page.get_by_role("button", name="Add the command").click()
    expect(page.locator("#commands")).to_contain_text("/deploy")
    axe(page)
    page.get_by_role("button", name="Remove /deploy").click()
    expect(page.locator("#commands")).to_have_count(0)
