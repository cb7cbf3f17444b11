"""People who use the API, and chats for them."""

import json

from django.test import Client

from chat.factories import ChatFactory, UserFactory
from chat.identity.actor import Actor
from chat.identity.credentials import issue_token
from chat.rooms.membership import enrol


class Caller:
    """A user with a token. Requests assert their status and return the reply's JSON."""

    def __init__(self, username=None, **fields):
        self.user = UserFactory(**fields, **({"username": username} if username else {}))
        self.id, self.username = self.user.pk, self.user.username
        self.actor = Actor.of(self.user)
        self.token = issue_token(self.user, "test")
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(headers=self.headers)

    def call(self, method, path, body=None, status=200):
        data = "" if body is None else json.dumps(body)
        response = self.client.generic(method, f"/api/v1{path}", data, "application/json")
        assert response.status_code == status, response.content.decode()
        return response.json()

    def get(self, path, status=200):
        return self.call("GET", path, None, status)

    def post(self, path, body=None, status=200):
        return self.call("POST", path, body, status)

    def put(self, path, body=None, status=200):
        return self.call("PUT", path, body, status)

    def patch(self, path, body, status=200):
        return self.call("PATCH", path, body, status)

    def delete(self, path, status=200):
        return self.call("DELETE", path, None, status)

    def say(self, chat_id, text, status=200, **fields):
        return self.post(f"/chats/{chat_id}/messages", {"text": text, **fields}, status)

    def read(self, chat_id, query="", status=200):
        return self.get(f"/chats/{chat_id}/messages?{query}", status)

    def texts(self, chat_id, query=""):
        return [message["text"] for message in self.read(chat_id, query)["messages"]]


def channel_of(owner, *members, **fields):
    """The id of a new channel of these callers or users."""
    chat = ChatFactory(**fields)
    enrol(chat.pk, [person.id for person in (owner, *members)], owner_id=owner.id)
    return chat.pk


def direct_of(one, other):
    return one.post("/chats", {"kind": "direct", "members": [other.username]})["id"]
