import json
from threading import Thread

from chat.identity.credentials import Credential
from integrations.slack import ids
from integrations.socket_mode import requests
from tests.browser.presses.table import button, control, filled
from tests.fixtures.waiting import wait_until
from tests.integrations import bots

BUTTONS = [{"type": "actions", "elements": [bots.button("Approve", "approve")]}]


def answering_bot(scene):
    """It is in the chat, and acknowledges one click."""
    bot = bots.Bot("robot", scene.anna)
    scene.anna.post(f"/chats/{scene.chat}/members", {"username": "robot"})

    def next_requests():
        requests.keep_alive(Credential(bot.id, "token"), "only http://localhost")
        return requests.take(bot.id)

    def acknowledge():
        requests.answer(bot.id, json.loads(wait_until(next_requests)[0])["envelope_id"], None)

    Thread(target=acknowledge, daemon=True).start()
    return bot


@control("static/js/integrations/controls.js")
def press_a_bots_button(scene):
    page, channel = scene.in_chat(), ids.of_chat(scene.chat).id
    answering_bot(scene).slack("chat.postMessage", channel=channel, blocks=BUTTONS)
    return button(page, "Approve")


@control("static/js/integrations/controls.js")
def press_a_button_that_only_one_person_sees(scene):
    page, channel, user = scene.in_chat(), ids.of_chat(scene.chat).id, bots.user_id(scene.anna)
    answering_bot(scene).slack("chat.postEphemeral", channel=channel, user=user, blocks=BUTTONS)
    return button(page, "Approve")


@control("static/js/integrations/commands.js")
def run_a_command(scene):
    return button(filled(scene.in_chat().locator("#composer"), text="/mute "), "Send")


@control("templates/integrations/commands.html")
def register_a_command(scene):
    bots.Bot("robot", scene.anna)
    return button(filled(scene.at("/settings/commands"), name="deploy"), "Add the command")


@control("templates/integrations/commands.html")
def remove_a_command(scene):
    bots.Bot("robot", scene.anna)
    scene.anna.post("/me/commands", {"bot": "robot", "name": "deploy"})
    return button(scene.at("/settings/commands"), "Remove /deploy")
