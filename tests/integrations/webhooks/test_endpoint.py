import json
import re
import time
from urllib.parse import urlencode, urlsplit

import pytest
from django.db import OperationalError
from django.test import Client
from slack_sdk.models.attachments import Attachment
from slack_sdk.models.blocks import SectionBlock
from slack_sdk.webhook import WebhookClient

from integrations.webhooks import actions
from tests.people import Caller, channel_of, direct_of

FORM = "application/x-www-form-urlencoded"


class Hook:
    def __init__(self, creator, chat_id):
        self.creator, self.chat_id = creator, chat_id
        self.path = urlsplit(creator.post(f"/chats/{chat_id}/webhooks", {"name": "CI"})["url"]).path

    def post(self, body, *content_type):
        response = Client(enforce_csrf_checks=True).post(self.path, body, *content_type)
        self.headers = response.headers
        return response.status_code, response.content.decode()

    def send(self, **payload):
        return self.post(payload, "application/json")

    def messages(self):
        return self.creator.read(self.chat_id)["messages"]


@pytest.fixture
def hook():
    creator = Caller("anna")
    return Hook(creator, channel_of(Caller("owner"), creator, private=True))


def test_slacks_own_client_posts(server, hook):
    client = WebhookClient(server.url + hook.path)
    responses = [
        client.send(text="*Build* passed <https://ci.example|#7> :tada:"),
        client.send(text="stand-in", blocks=[SectionBlock(text="_block_")]),
        client.send(attachments=[Attachment(text="disk full", color="danger")]),
    ]
    assert {(response.status_code, response.body) for response in responses} == {(200, "ok")}
    assert [message["text"] for message in hook.messages()] == [
        "**Build** passed [#7](https://ci.example) 🎉",
        "_block_",
        "> disk full",
    ]


def test_every_way_to_send_the_payload(hook):
    payload = json.dumps({"text": "a+b & ы", "channel": "#ignored", "icon_emoji": ":x:"})
    assert hook.post(urlencode({"payload": payload}), FORM) == (200, "ok")
    assert hook.post({"payload": payload}) == (200, "ok")
    assert hook.post(payload, FORM) == (200, "ok")
    assert hook.post(payload, "text/plain") == (200, "ok")
    assert [message["text"] for message in hook.messages()] == ["a+b & ы"] * 4


def test_a_post_is_news_to_its_creator_and_cannot_pass_as_a_member(hook):
    hook.send(text="<@anna> look", username="owner")
    (message,) = hook.messages()
    assert (message["author"], message["author_name"]) == (None, "owner")
    assert message["extra"]["webhook"]["name"] == "CI"
    chat = hook.creator.get(f"/chats/{hook.chat_id}")
    assert (chat["unread"], chat["mentions"]) == (1, 1)


SLOPPY = {
    '{"text": "disk\n\tfull"}': "disk\n\xa0\xa0\xa0\xa0full",
    '{"text": 12}': "12",
    '{"text": false, "username": 7, "blocks": "", "attachments": [null]}': "false",
    '{"text": "*up*", "mrkdwn": null}': "**up**",
    '{"text": "*up*", "mrkdwn": "false"}': r"\*up\*",
    r'{"text": "a\u0000b\ud800"}': "a\ufffdb\ufffd",
    '{"attachments": [{"fields": [{"title": 1, "value": {"a": "я"}}]}]}': '> **1**\n> {"a": "я"}',
    r'{"attachments": "[{\"text\": \"up\"}]"}': "> up",
    '{"attachments": {"title": 404, "color": 1, "fields": null, "ts": "x"}}': "> **404**",
    r'{"blocks": "[{\"type\": \"section\", \"text\": {\"type\": \"mrkdwn\", \"text\": 5}}]"}': "5",
    '{"blocks": [{"type": "section", "fields": ["a"], "elements": null}]}': "a",
    '{"text": "@here @everyone a@here", "link_names": 1}': "@channel @channel a@here",
}


def test_a_payload_with_wrong_types_is_still_posted(hook):
    assert {hook.post(body, "application/json") for body in SLOPPY} == {(200, "ok")}
    assert [message["text"] for message in hook.messages()] == list(SLOPPY.values())


def test_overlong_text_is_cut_and_says_so(hook):
    assert hook.send(text="word " * 10_000) == (200, "ok")
    (message,) = hook.messages()
    assert message["text"].startswith("word " * 7900) and len(message["text"]) <= 40_000
    assert message["text"].endswith("longer than 40000 characters.]")


def test_a_huge_payload_is_read_only_as_far_as_could_be_shown(hook):
    assert hook.send(text="start", attachments=[{}] * 200_000 + [{"text": "end"}]) == (200, "ok")
    assert hook.messages()[0]["text"].startswith("start…\n\n[Cut here")


def test_each_attachment_has_its_own_colour(hook):
    attachments = [
        {"color": "danger", "pretext": "> quoted", "text": "**Firing**\n> inner"},
        {"color": "good"},
        {"color": "#f00", "from_url": "https://a.io", "text": "a preview"},
        {"color": "#36a64f", "text": "Resolved"},
    ]
    hook.send(text="> said\n```\n> code\n```", attachments=attachments)
    html = hook.messages()[0]["html"]
    colors = re.findall(r'<blockquote(?: data-color="(\w+)")?', html)
    assert colors == ["", "", "red", "", "", "green"]
    assert "<strong>Firing</strong>" in html


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "Expected `object`"),
        ("{}", "nothing to show"),
        ('{"text": ["a"]}', "$.text"),
        ('{"attachments": "no JSON"}', "nothing to show"),
        ('{"text": "x", "post_at": [1]}', "Unix seconds"),
        ('{"text": "x", "post_at": 1000}', "in the past"),
        ('{"text": "x", "post_at": 1e30}', "Unix seconds"),
        ('{"text": "x", "post_at": "когда-нибудь"}', ""),
        ('{"blocks": ' + '[{"type": "context", "elements": ' * 2000 + "[]" + "}]" * 2000 + "}", ""),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_payload_is_refused_as_slack_does_and_with_its_cause(hook, body, cause):
    assert hook.post(body, "application/json") == (400, "invalid_payload")
    assert cause in hook.headers["X-Error-Message"]
    assert hook.messages() == []


def test_it_stops_when_its_creator_may_not_write():
    anna, boris = Caller(), Caller()
    direct, archived = Hook(anna, direct_of(anna, boris)), Hook(anna, channel_of(anna))
    left = Hook(anna, channel_of(boris, anna, private=True))
    assert direct.send(text="x") == (200, "ok")
    boris.put(f"/me/blocks/{anna.username}")
    anna.patch(f"/chats/{archived.chat_id}", {"archived": True})
    boris.delete(f"/chats/{left.chat_id}/members/{anna.username}")
    assert direct.send(text="x") == (403, "action_prohibited")
    assert archived.send(text="x") == (410, "channel_is_archived")
    assert left.send(text="x") == (404, "no_service")


def test_the_rate_limit(hook, settings, monkeypatch):
    settings.TIDECHAT_RATE_LIMITS = True
    monkeypatch.setattr(actions, "POSTS_PER_MINUTE", 1)
    assert [hook.send(text="x")[0] for _ in range(2)] == [200, 429]
    assert 0 < int(hook.headers["Retry-After"]) <= 60


def test_post_at_schedules_the_message(hook):
    due = int(time.time()) + 3600
    iso = time.strftime("%Y-%m-%dT%H:%M:%S.000+00:00", time.gmtime(due))
    for post_at in (due, str(due), iso):
        assert hook.send(text="later", post_at=post_at) == (200, "ok")
    waiting = hook.creator.get("/delayed")["delayed"]
    assert ([each["send_at"] for each in waiting], hook.messages()) == ([iso] * 3, [])

    hook.creator.post(f"/delayed/{waiting[0]['id']}/send")
    (message,) = hook.messages()
    assert (message["text"], message["author"], message["author_name"]) == ("later", None, "CI")


def test_an_outage_is_answered_in_a_word_too(hook, monkeypatch):
    def admit(secret):
        raise OperationalError(2013, "Lost connection")

    monkeypatch.setattr(actions, "admit", admit)
    assert hook.send(text="disk full") == (503, "unavailable")
    assert hook.headers["X-Error-Message"].startswith("MySQL is not available.")
