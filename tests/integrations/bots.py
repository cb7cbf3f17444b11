"""A bot that calls Slack's methods, and blocks for it to send."""

import json

from integrations.slack import ids
from tests.integrations.shapes import check_shape
from tests.people import Caller


class Bot(Caller):
    def __init__(self, username=None, owner=None):
        super().__init__(username, is_bot=True, bot_owner=owner and owner.user)
        self.slack_id = user_id(self)

    def slack(self, method, **args):
        """The reply to a call that succeeds, which has to have Slack's shape."""
        reply = self._reply(method, args)
        assert reply["ok"], reply
        check_shape(method, reply)
        return reply

    def error(self, method, **args):
        reply = self._reply(method, args)
        assert reply["ok"] is False, reply
        return reply["error"]

    def history(self, channel, **args):
        return self.slack("conversations.history", channel=channel, **args)["messages"]

    def _reply(self, method, args):
        response = self.client.post(f"/slack/api/{method}", json.dumps(args), "application/json")
        assert response.status_code == 200, response.content.decode()
        return response.json()


def user_id(caller):
    return ids.of_user(caller.id)


def plain(text):
    return {"type": "plain_text", "text": text, "emoji": True}


def mrkdwn(text):
    return {"type": "mrkdwn", "text": text}


def button(label, action_id, **fields):
    return {"type": "button", "action_id": action_id, "text": plain(label), **fields}


REGION = {
    "type": "static_select",
    "action_id": "region",
    "placeholder": plain("Region"),
    "options": [{"text": plain(name), "value": name.lower()} for name in ("North", "South")],
}
APPROVAL = [
    {"type": "header", "block_id": "title", "text": plain("Deploy")},
    {
        "type": "section",
        "block_id": "what",
        "text": mrkdwn("Build *7* is ready"),
        "fields": [mrkdwn("*Branch*\nmain"), mrkdwn("*Tests*\npassed")],
        "accessory": button("Log", "log", url="https://ci.example/7"),
    },
    {"type": "divider", "block_id": "line"},
    {"type": "context", "block_id": "who", "elements": [mrkdwn("Asked for by _ci_")]},
    {
        "type": "actions",
        "block_id": "decide",
        "elements": [button("Approve", "approve", value="7", style="primary"), REGION],
    },
]
QUESTION = {
    "title": plain("Sure?"),
    "text": plain("It is final"),
    "confirm": plain("Do it"),
    "deny": plain("Stop"),
}


def stand_up(user, channel):
    """A form in a message, which starts with this person and this channel."""

    def control(kind, action_id, **fields):
        label = plain(action_id.title())
        return {"type": kind, "action_id": action_id, "placeholder": label, **fields}

    picture = {"type": "image", "image_url": "https://a.example/sun.png?a&b", "alt_text": "sun"}
    row = [
        control("datepicker", "day", initial_date="2027-01-05"),
        control("timepicker", "hour"),
        control("multi_users_select", "with", initial_users=[user]),
        control("channels_select", "where", initial_channel=channel),
        control("overflow", "more", options=REGION["options"]),
        control("radio_buttons", "side", options=[{"text": plain("Left"), "value": "l"}]),
        button("Hand in", "send", confirm=QUESTION),
    ]
    done = control("plain_text_input", "done", multiline=True)
    return [
        {"type": "section", "block_id": "hi", "text": mrkdwn("Morning"), "accessory": picture},
        {"type": "input", "block_id": "past", "label": plain("Yesterday"), "element": done},
        {"type": "actions", "block_id": "row", "elements": row},
        picture | {"block_id": "end"},
    ]
