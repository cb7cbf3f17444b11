"""Where a command or a click came from. Signed, it is the `trigger_id` and ends `response_url`."""

import secrets
from typing import Self

import msgspec
from django.core import signing
from django.urls import reverse

from chat.errors import NotFound
from integrations.slack.controls import Json

SECONDS = 1800


class Origin(msgspec.Struct, array_like=True):
    bot_id: int
    chat_id: int
    user_id: int
    thread: int | None = None
    # The message that was clicked in: a stored one's seq, or an ephemeral one's `ts`.
    seq: int = 0
    ephemeral: str = ""

    @classmethod
    def signed_in(cls, token: str) -> Self:
        try:
            fields, _nonce = _signer().unsign_object(token, max_age=SECONDS)
        except signing.BadSignature:
            raise NotFound("This has expired.", code="expired_url") from None
        return msgspec.convert(fields, cls)

    def ways_back(self, site: str) -> Json:
        token = _signer().sign_object([msgspec.to_builtins(self), secrets.token_hex(4)])
        return {"response_url": site + reverse("slack-response", args=[token]), "trigger_id": token}


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="slack-origin", sep=".")
