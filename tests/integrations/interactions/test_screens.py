import httpx
import pytest
from playwright.sync_api import expect

from tests.fixtures.waiting import wait_until
from tests.integrations.bots import APPROVAL, button, plain, stand_up, user_id
from tests.integrations.webhooks.test_endpoint import Hook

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
    page.get_by_label("Region").select_option("South")
    expect(page.get_by_text("is not connected")).to_be_visible()
    expect(page.get_by_label("Region")).to_have_value("")
    socket = open_socket(bot)
    heard = socket.answering(lambda: page.get_by_label("Region").select_option("South"))
    assert heard["actions"][0]["selected_option"]["value"] == "south"
    heard = socket.answering(lambda: approve.press("Enter"))
    assert heard["state"]["values"]["decide"]["region"]["selected_option"]["value"] == "south"
    bot.slack("chat.update", channel=channel, ts=ts, text="Approved")
    expect(approve).to_have_count(0)


def test_an_alerts_short_fields_stand_side_by_side(anna, room, open_room):
    fields = [{"title": title, "value": "x", "short": True} for title in ("Host", "Severity")]
    fields.append({"title": "Advice", "value": "Call somebody"})
    actions = [{"type": "button", "text": "Runbook", "url": "https://wiki.example/disk"}]
    alert = {"color": "danger", "title": "Disk", "footer": "Since noon"}
    Hook(anna, room).send(attachments=[alert | {"fields": fields, "actions": actions}])
    quote = open_room().locator("blockquote[data-color=red]")
    words = "Disk Host x Severity x Advice Call somebody Since noon Runbook"
    expect(quote).to_have_text(words, use_inner_text=True)
    host, severity = (quote.get_by_text(text).bounding_box() for text in ("Host", "Severity"))
    assert host["y"] == severity["y"] and host["x"] < severity["x"]


def test_a_form_is_filled_in_and_handed_in(
    anna, boris, bot, room, channel, open_room, open_socket, axe
):
    anna.post(f"/chats/{room}/members", {"username": "boris"})
    bot.slack("chat.postMessage", channel=channel, blocks=stand_up(user_id(anna), channel))
    page, socket = open_room(**PHONE), open_socket(bot)
    form = page.locator(".message")

    def action(do):
        heard = socket.answering(do)
        expect(form.locator("[aria-busy=true]")).to_have_count(0)
        return heard["actions"][0]

    def type_a_day():
        form.get_by_label("Day").press_sequentially("0217")
        form.get_by_label("Day").press("Enter")

    form.get_by_label("Done").fill("Tests\nand docs")
    assert action(type_a_day)["selected_date"] == "2027-02-17"
    assert action(lambda: form.get_by_label("Hour").fill("09:30"))["selected_time"] == "09:30"
    both = action(lambda: form.get_by_label("With").select_option(str(boris.id)))
    assert both["selected_users"] == [user_id(anna), user_id(boris)]
    axe(page)
    action(form.get_by_role("button", name=f"Remove {anna.user.name}").click)
    assert action(form.get_by_label("Left").check)["selected_option"]["value"] == "l"
    more = form.get_by_label("More", exact=True).and_(page.locator("select"))
    assert action(lambda: more.select_option("North"))["selected_option"]["value"] == "north"
    expect(more).to_have_value("")

    boris.put(f"/chats/{room}/messages/1/reactions/👍")
    expect(form).to_contain_text("👍")
    form.get_by_role("button", name="Hand in").click()
    dialog = page.get_by_role("dialog", name="Sure?")
    expect(dialog).to_contain_text("It is final")
    expect(dialog.get_by_role("button", name="Stop")).to_be_visible()
    state = socket.answering(dialog.get_by_role("button", name="Do it").click)["state"]["values"]
    assert state["past"]["done"] == {"type": "plain_text_input", "value": "Tests\nand docs"}
    assert state["row"]["with"]["selected_users"] == [user_id(boris)]
    assert state["row"]["where"]["selected_channel"] == channel
    assert state["row"].keys() == {"day", "hour", "with", "where", "side"}


def test_a_program_is_marked_wherever_its_name_is(anna, bot, room, channel, open_room):
    bot.slack("chat.postMessage", channel=channel, text="Pay today", username="The boss")
    anna.post(f"/chats/{room}/messages", {"text": "Really?", "reply_to": 1})
    anna.post(f"/chats/{room}/messages/1/forward", {"chat_id": room})
    Hook(anna, room).send(text="Pay twice", username="The boss")
    page = open_room()
    bot.slack("chat.postEphemeral", channel=channel, user=user_id(anna), text="Psst")
    for place in (".quote", ".forwarded", ".ephemeral"):
        expect(page.locator(f"{place} .badge")).to_have_text("Bot")
    bot.post(f"/chats/{room}/typing")
    expect(page.get_by_text("robot (a bot) is typing…")).to_be_visible()
    page.goto(page.url.replace(f"/chats/{room}", "/search?q=twice"))
    expect(page.locator(".search-hit .badge")).to_have_text("Webhook")


def test_a_link_that_looks_like_another_address_shows_its_own(bot, channel, open_room):
    shown = {
        "<https://evil.example/x|https://bank.example>": "https://bank.example → evil.example",
        "<https://evil.example|bank.com/login>": "bank.com/login → evil.example",
        "<https://www.bank.com/a/long/path|bank.com>": "bank.com",
        "<https://git.example/setup.py|setup.py>": "setup.py",
    }
    bot.slack("chat.postMessage", channel=channel, text="\n".join(shown))
    expect(open_room().locator(".markdown a")).to_have_text(list(shown.values()))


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


def test_a_command_brings_the_reader_to_its_answer(anna, bot, room, open_room, open_socket):
    anna.post("/me/commands", {"bot": "robot", "name": "deploy"})
    for number in range(12):
        bot.say(room, f"Unread {number}" + "\nand more" * 10)
    page, answer = open_room(), {"text": "On its way", "response_type": "in_channel"}
    expect(page.locator(".message", has_text="Unread 0")).to_be_in_viewport()
    open_socket(bot).answering(lambda: type_in(page, "/deploy 7"), answer)
    expect(page.locator(".message", has_text="On its way")).to_be_in_viewport()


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
