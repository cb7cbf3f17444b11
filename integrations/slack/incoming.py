"""From what a webhook or a bot sends to a record's body."""

from collections.abc import Callable

import msgspec
from django.utils.functional import cached_property

from chat.errors import Invalid
from chat.history.record import Body
from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import knows_of
from chat.messages import references
from integrations.slack import ids, layout
from integrations.slack.arrangement import arrange
from integrations.slack.content import convert
from integrations.slack.length import within_limit
from integrations.slack.payload import Payload
from integrations.slack.references import Names

# Each may cost a query.
MAX_NAMES = 200


class SiteNames(Names):
    """Knows this site's people and public channels, by the ids they had in Slack too."""

    def __init__(self, actor: Actor, *, link_names: bool) -> None:
        super().__init__(link_names=link_names)
        self._actor = actor
        self._found: dict[str, int | None] = {}

    def user(self, user_id: str, label: str) -> str:
        number = self._look_up(user_id, self._find_user)
        person = people.by_id([number]).get(number)
        return super().user(user_id, person["username"] if person else label)

    def channel(self, channel_id: str, label: str) -> str:
        name = self._channels.get(self._look_up(channel_id, ids.find_chat))
        return f"#{name}" if name else super().channel(channel_id, label)

    def number(self, slack_id: str) -> int:
        if slack_id.startswith(("U", "W")):
            return self._look_up(slack_id, self._find_user)
        number = self._look_up(slack_id, ids.find_chat)
        return number if number in self._channels else 0

    @cached_property
    def _channels(self) -> dict[int, str]:
        return {
            id_: name for name, (id_, _title) in references.linkable_channels(self._actor).items()
        }

    def _find_user(self, slack_id: str) -> int | None:
        number = ids.find_user(slack_id)
        return number if number and knows_of(self._actor, number) else None

    def _look_up(self, slack_id: str, find: Callable[[str], int | None]) -> int:
        if slack_id not in self._found and len(self._found) < MAX_NAMES:
            self._found[slack_id] = find(slack_id)
        return self._found.get(slack_id) or 0


def body_of(actor: Actor, chat_id: int, payload: Payload, *, may_be_empty: bool = False) -> Body:
    names = SiteNames(actor, link_names=payload.link_names)
    markdown, extra = convert(payload, names)
    text = within_limit(markdown, is_cut=payload.is_cut)
    if payload.blocks or payload.attachments:
        arranged = arrange(payload, names, text, is_cut=text != markdown)
        extra[layout.KEY] = msgspec.to_builtins(arranged)
        may_be_empty |= bool(arranged.controls)
    if not text and not may_be_empty:
        problem = "There is nothing to show: give `text`, `blocks` or `attachments`."
        raise Invalid(problem, code="no_text")
    return references.resolved(actor, chat_id, Body(text=text, extra=extra))
