"""The methods by name, and Slack's words for what they refuse."""

from collections.abc import Callable
from typing import NamedTuple

from chat.error_reports import Failure
from integrations.slack.controls import Json
from integrations.web_api.call import Call

Run = Callable[[Call], Json]

# A code that is not here is Slack's word already, or has none.
WORDS = {
    "invalid": "invalid_arguments",
    "bad_request": "invalid_form_data",
    "too_large": "invalid_arguments",
    "forbidden": "restricted_action",
    "guest": "user_is_restricted",
    "blocked": "restricted_action",
    "not_found": "message_not_found",
    "unknown_chat": "channel_not_found",
    "not_a_member": "not_in_channel",
    "archived": "is_archived",
    "unknown_thread": "thread_not_found",
    "unknown_user": "user_not_found",
    "deactivated": "user_disabled",
    "deleted_account": "user_disabled",
    "not_an_emoji": "invalid_name",
    "too_many_scheduled": "restricted_too_many",
    "read_only_token": "missing_scope",
    "rate_limited": "ratelimited",
    "unavailable": "service_unavailable",
    "storage_full": "service_unavailable",
    "internal": "internal_error",
}
# What a token that may only read can call.
READING = {
    "apps.connections.open", "auth.test", "bots.info", "chat.getPermalink",
    "chat.scheduledMessages.list", "conversations.history", "conversations.info",
    "conversations.list", "conversations.members", "conversations.replies", "pins.list",
    "reactions.get", "reactions.list", "users.info", "users.list", "users.lookupByEmail",
}  # fmt: skip


class Method(NamedTuple):
    run: Run
    words: dict[str, str]


METHODS: dict[str, Method] = {}


def method(name: str, **words: str) -> Callable[[Run], Run]:
    """`words` are this method's own for some of our error codes."""

    def register(run: Run) -> Run:
        METHODS[name] = Method(run, words)
        return run

    return register


def word_for(name: str, failure: Failure) -> str:
    own = METHODS[name].words if name in METHODS else {}
    return own.get(failure.code) or WORDS.get(failure.code, failure.code)
