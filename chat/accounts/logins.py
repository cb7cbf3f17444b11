"""The browsers in which somebody is logged in."""

import re
from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256

from django.http import HttpRequest
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import NotFound
from chat.identity import credentials
from chat.identity.addresses import client_address
from chat.storage.clock import MILLISECOND, iso, now_ms
from chat.storage.sessions import SessionStore

DETAILS = "login"
BY_SHELL = "by_shell"
# The first match wins: every browser also claims to be the ones after it.
BROWSERS = {
    "Edge": "Edg",
    "Opera": "OPR/",
    "Firefox": "Firefox|FxiOS",
    "Chrome": "Chrome|CriOS",
    "Safari": "Safari",
}
SYSTEMS = {
    "Android": "Android",
    "iOS": "iPhone|iPad",
    "Windows": "Windows",
    "macOS": "Mac OS",
    "ChromeOS": "CrOS",
    "Linux": "Linux",
}


class Login(TypedDict):
    id: str
    device: str
    address: str
    started_at: str
    current: bool


def start(user_id: int, request: HttpRequest) -> None:
    agent = request.META.get("HTTP_USER_AGENT", "")
    device = " · ".join(filter(None, (_named(agent, BROWSERS), _named(agent, SYSTEMS))))
    request.session[DETAILS] = {
        "device": device,
        "address": client_address(request),
        "at": now_ms(),
    }
    # Now, because a login whose session cannot be found is taken for an expired one.
    request.session.save()
    _drop_expired(user_id)
    credentials.add_login(user_id, str(request.session.session_key))


def of_user(user_id: int, current_key: str | None) -> list[Login]:
    """The newest first."""
    found = [
        Login(
            id=_public_id(key),
            device=session[DETAILS]["device"],
            address=session[DETAILS]["address"],
            started_at=iso(session[DETAILS]["at"]),
            current=key == current_key,
        )
        for key, session in _drop_expired(user_id).items()
    ]
    return sorted(found, key=lambda login: login["started_at"], reverse=True)


def end(user_id: int, login_id: str) -> None:
    ended = [key for key in credentials.session_keys(user_id) if _public_id(key) == login_id]
    if not ended:
        raise NotFound(_("This login has ended already."))
    credentials.remove_logins(user_id, ended)


def end_all(user_id: int) -> None:
    credentials.remove_logins(user_id, credentials.session_keys(user_id))


def end_others(user_id: int, current_key: str | None) -> None:
    others = [key for key in credentials.session_keys(user_id) if key != current_key]
    credentials.remove_logins(user_id, others)


def end_unless_by_shell(user_id: int, *, within: timedelta) -> bool:
    """Spares the recent logins by a link from the server. Returns whether any ended."""
    since = now_ms() - within // MILLISECOND
    ended = [
        key
        for key, session in _drop_expired(user_id).items()
        if not (session.get(BY_SHELL) and session[DETAILS]["at"] > since)
    ]
    credentials.remove_logins(user_id, ended)
    return bool(ended)


def _drop_expired(user_id: int) -> dict[str, SessionStore]:
    """Returns the sessions that are left."""
    sessions = {key: SessionStore(key) for key in credentials.session_keys(user_id)}
    live = {key: session for key, session in sessions.items() if DETAILS in session}
    credentials.remove_logins(user_id, [key for key in sessions if key not in live])
    return live


def _public_id(session_key: str) -> str:
    return sha256(session_key.encode()).hexdigest()[:16]


def _named(agent: str, patterns: Mapping[str, str]) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, agent)), "")
