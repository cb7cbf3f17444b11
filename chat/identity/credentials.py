"""Each user's Redis set of live logins, token digests and the flags `active`, `staff`, `guest`."""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from hashlib import sha256
from typing import NamedTuple, Self

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone

from chat.identity.actor import Actor
from chat.models import ApiToken, User
from chat.storage import events, keys
from chat.storage.client import redis
from chat.storage.clock import to_ms
from chat.storage.scripts import Script, write_when_full

PROJECT = Script("chat/identity/lua/project_credentials.lua", "write_when_full")
# A token ends in its own limits. They are part of its digest, so they cannot be taken off, and
# checking them needs no store.
TOKEN = re.compile(r"tc_([0-9]{1,10})_[0-9a-f]{48}(_read)?(?:_until([0-9]{1,12}))?")


class Credential(NamedTuple):
    """What a request presents. Only `verify` says whether it is any good."""

    user_id: int
    member: str
    read_only: bool = False
    # In seconds since 1970.
    expires_at: int | None = None

    @classmethod
    def of_token(cls, token: str) -> Self | None:
        match = TOKEN.fullmatch(token)
        if match is None:
            return None
        expires_at = int(match[3]) if match[3] else None
        return cls(int(match[1]), f"token:{_digest(token)}", bool(match[2]), expires_at)

    @classmethod
    def of_session(cls, session: SessionBase) -> Self | None:
        if SESSION_KEY not in session:
            return None
        return cls(int(session[SESSION_KEY]), f"login:{session.session_key}")

    @property
    def has_expired(self) -> bool:
        """By this host's clock, which saves asking Redis for the time."""
        return self.expires_at is not None and self.expires_at <= timezone.now().timestamp()


def verify(credential: Credential | None) -> Actor | None:
    if credential is None or credential.has_expired:
        return None
    actor = _look_up(credential)
    if actor is None and _is_stored_token(credential):
        project(credential.user_id)
        return _look_up(credential)
    return actor


def still_valid(credentials: Sequence[Credential]) -> list[bool]:
    pipeline = redis().pipeline(transaction=False)
    for one in credentials:
        pipeline.sismember(_key(one.user_id), one.member)
    stored = zip(credentials, pipeline.execute(), strict=True)
    return [bool(found) and not one.has_expired for one, found in stored]


def issue_token(
    user: User, name: str, *, read_only: bool = False, expires_at: datetime | None = None
) -> str:
    """The token itself is returned once and stored nowhere."""
    token = f"tc_{user.pk}_{secrets.token_hex(24)}"
    if read_only:
        token += "_read"
    if expires_at:
        expires_at = expires_at.replace(microsecond=0)
        token += f"_until{expires_at.timestamp():.0f}"
    limits = {"read_only": read_only, "expires_at": expires_at}
    ApiToken.objects.create(user=user, name=name, digest=_digest(token), **limits)
    return token


def seconds_left(user_id: int) -> float | None:
    """Until a guest's end date, at which Redis drops all their credentials."""
    left_ms: int = redis().execute_command("PTTL", _key(user_id))
    return left_ms / 1000 if left_ms >= 0 else None


def add_login(user_id: int, session_key: str) -> None:
    project(user_id)
    write_when_full("SADD", _key(user_id), f"login:{session_key}")


def session_keys(user_id: int) -> list[str]:
    return session_keys_of_all([user_id])


def session_keys_of_all(user_ids: Sequence[int]) -> list[str]:
    pipeline = redis().pipeline(transaction=False)
    for user_id in user_ids:
        pipeline.smembers(_key(user_id))
    members: set[bytes] = set().union(*pipeline.execute())
    return [one.decode().removeprefix("login:") for one in members if one.startswith(b"login:")]


def remove_logins(user_id: int, ended_keys: Sequence[str]) -> None:
    if ended_keys:
        redis().srem(_key(user_id), *(f"login:{session_key}" for session_key in ended_keys))
        events.recheck_logins(user_id)


def follow_change(user_id: int) -> None:
    """Revokes at once, and grants once MySQL has committed: a crash between leaves no access."""
    project(user_id, grant=False)
    events.recheck_logins(user_id)
    transaction.on_commit(partial(project, user_id))


def project(user_id: int, *, grant: bool = True) -> None:
    """Makes Redis match MySQL, which is the truth."""
    with transaction.atomic():
        user = User.objects.select_for_update().filter(pk=user_id, is_active=True).first()
        members, ends_at = [], 0
        if user:
            digests = user.tokens.values_list("digest", flat=True)
            members = ["active", *(f"token:{digest}" for digest in digests)]
            members += ["staff"] if user.is_staff else []
            members += ["guest"] if user.is_guest else []
            ends_at = max(to_ms(user.guest_until), 1) if user.guest_until else 0
        PROJECT([_key(user_id)], [int(grant), ends_at, *members])


def _look_up(credential: Credential) -> Actor | None:
    known, active, staff, guest = redis().execute_command(
        "SMISMEMBER", _key(credential.user_id), credential.member, "active", "staff", "guest"
    )
    return Actor(credential.user_id, bool(staff), bool(guest)) if known and active else None


def _is_stored_token(credential: Credential) -> bool:
    kind, _, digest = credential.member.partition(":")
    return kind == "token" and ApiToken.objects.filter(digest=digest, user__is_active=True).exists()


def _key(user_id: int) -> str:
    return keys.of_user(user_id, "credentials")


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
