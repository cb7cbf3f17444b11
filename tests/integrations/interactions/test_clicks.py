from urllib.parse import urlsplit

from django.test import Client

from tests.integrations.bots import APPROVAL, REGION, button, mrkdwn, stand_up, user_id
from tests.integrations.webhooks.test_endpoint import Hook
from tests.people import channel_of

LOG, APPROVE, SELECT = range(3)


def click(caller, room, control, chosen=None, status=200, **fields):
    version = caller.read(room)["messages"][0]["extra"]["layout"]["version"]
    chosen = [{"control": place, "values": values} for place, values in (chosen or {}).items()]
    body = {"control": control, "chosen": chosen, "version": version} | fields
    return caller.post(f"/chats/{room}/messages/1/clicks", body, status)


def test_a_click_brings_its_message_and_the_state_of_the_selects(
    anna, bot, room, channel, open_socket
):
    ts = bot.slack("chat.postMessage", channel=channel, blocks=APPROVAL)["ts"]
    heard = open_socket(bot).answering(lambda: click(anna, room, APPROVE, {SELECT: ["south"]}))
    pressed = {"type": "button", "action_id": "approve", "block_id": "decide", "value": "7"}
    assert heard["actions"][0].items() >= pressed.items()
    assert (heard["user"]["id"], heard["container"]["message_ts"]) == (user_id(anna), ts)
    assert heard["message"]["blocks"] == APPROVAL
    assert heard["state"]["values"]["decide"]["region"]["selected_option"] == REGION["options"][1]
    assert bot.error("views.open", trigger_id=heard["trigger_id"]) == "unknown_method"

    path = urlsplit(heard["response_url"]).path
    aside = {"text": "Aside", "replace_original": False, "response_type": "in_channel"}
    for response in ({"text": "Approved"}, aside):
        assert Client().post(path, response, "application/json").json() == {"ok": True}
    assert anna.texts(room) == ["Approved", "Aside"]
    Client().post(path, {"delete_original": True}, "application/json")
    assert [one["text"] for one in bot.history(channel)] == ["Aside"]


def test_a_button_of_an_old_style_attachment(anna, bot, room, channel, open_socket):
    action = {"type": "button", "name": "game", "text": "Chess", "value": "chess"}
    attachment = {"text": "Play?", "callback_id": "pick", "actions": [action]}
    bot.slack("chat.postMessage", channel=channel, attachments=[attachment])
    heard = open_socket(bot).answering(lambda: click(anna, room, 0), {"text": "Chess it is"})
    assert (heard["callback_id"], heard["actions"][0]["value"]) == ("pick", "chess")
    assert anna.texts(room) == ["Chess it is"]


def test_only_what_the_message_offers_now_can_be_clicked(anna, bot, room, channel):
    bot.slack("chat.postMessage", channel=channel, blocks=APPROVAL)
    click(anna, room, 3, status=400)
    click(anna, room, SELECT, {SELECT: ["moon"]}, status=400)
    assert click(anna, room, APPROVE, status=409, version=1)["error"]["code"] == "changed"
    assert click(anna, room, APPROVE, status=409)["error"]["code"] == "bot_away"


def test_a_form_is_read_back_as_it_was_sent(anna, bot, channel):
    form = stand_up(user_id(anna), channel)
    assert bot.slack("chat.postMessage", channel=channel, blocks=form)["message"]["blocks"] == form


def test_a_form_takes_only_what_its_fields_can_hold(anna, boris, bot, room, channel):
    bot.slack("chat.postMessage", channel=channel, blocks=stand_up(user_id(anna), channel))
    for wrong in ({0: ["x" * 3001]}, {1: ["soon"]}, {2: ["9"]}, {3: ["anna"]}):
        click(anna, room, 7, wrong, status=400)
    click(anna, room, 7, {4: [str(channel_of(boris, private=True))]}, status=404)


def test_a_question_is_asked_in_plain_words(anna, bot, room, channel):
    asking = button("Go", "go", confirm={"text": mrkdwn(f"*Drop* <@{user_id(anna)}> &amp; co?")})
    bot.slack(
        "chat.postMessage", channel=channel, blocks=[{"type": "actions", "elements": [asking]}]
    )
    (part,) = anna.read(room)["messages"][0]["extra"]["layout"]["parts"]
    assert part["controls"][0]["question"] == "Drop @anna & co?"


def test_a_webhook_has_nobody_to_answer(anna, room):
    Hook(anna, room).send(blocks=APPROVAL)
    assert "webhook" in click(anna, room, APPROVE, status=409)["error"]["message"]
