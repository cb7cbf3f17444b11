"""One call of a method: who makes it, and its arguments in any of Slack's encodings."""

import json
from contextlib import suppress
from typing import Any

from django.http import HttpRequest

# In Python 3.11, that of functools makes all requests wait for one lock.
from django.utils.functional import cached_property

from chat.errors import Invalid, NotFound, Unauthenticated
from chat.history.read import Entry
from chat.history.record import Kind
from chat.identity import audit
from chat.identity.actor import Actor
from chat.identity.addresses import site_origin
from chat.identity.authentication import verify_token
from chat.identity.credentials import Credential
from chat.messages.compose import storable
from integrations.slack import ids, outgoing, timestamps
from integrations.slack.controls import Json
from integrations.slack.payload import read_json
from integrations.web_api.channels import find_channel


class Call:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.args: Json = request.GET.dict()
        if request.content_type != "application/json":
            self.args |= request.POST.dict()
        elif request.body.strip():
            self.args |= read_json(request.body)

    @cached_property
    def credential(self) -> Credential | None:
        """Never the browser's login, so that no CSRF check is needed."""
        header = self.request.META.get("HTTP_AUTHORIZATION", "")
        token = header.partition(" ")[2].strip() or self.text("token")
        if not token:
            raise Unauthenticated("Send a token.", code="not_authed")
        return Credential.of_token(token)

    @cached_property
    def actor(self) -> Actor:
        if actor := verify_token(self.credential):
            audit.note_caller(self.request, actor)
            return actor
        raise Unauthenticated("This is no valid Tidechat token.", code="invalid_auth")

    @cached_property
    def chat_id(self) -> int:
        return find_channel(self.actor, self.text("channel"))

    @property
    def channel(self) -> ids.Channel:
        """Only once an action has let the caller into the chat."""
        return ids.of_chat(self.chat_id)

    @property
    def site(self) -> str:
        return site_origin(self.request)

    def text(self, name: str) -> str:
        value = self.args.get(name)
        if isinstance(value, dict | list):
            raise Invalid(f"`{name}` must be a string.", code="invalid_array_arg")
        return "" if value is None else storable(str(value)).strip()

    def required(self, name: str, code: str = "invalid_arguments") -> str:
        if value := self.text(name):
            return value
        raise Invalid(f"`{name}` is missing.", code=code)

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in {"1", "true"}

    def items(self, name: str) -> list[Any]:
        """A list, which may come as JSON in a string, or with commas."""
        value = self.args.get(name) or []
        if isinstance(value, str):
            with suppress(ValueError):
                value = json.loads(value)
        if isinstance(value, list):
            return value
        return [part.strip() for part in storable(str(value)).split(",") if part.strip()]

    def message(self, name: str) -> Entry:
        """The message whose `ts` is in this argument."""
        entry = timestamps.find(self.actor, self.chat_id, self.text(name))
        if entry is None or entry.record.kind == Kind.DELETED:
            raise NotFound(
                f"This chat has no message with that `{name}`.", code="message_not_found"
            )
        return entry

    def messages(self, entries: list[Entry]) -> list[Json]:
        return outgoing.messages(self.channel, entries, self.site)
