"""Writes the audit trail. Nothing that is passed in may hold a secret or a message's text."""

from contextvars import ContextVar
from hashlib import sha256

from django.db.models import F, Model
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_noop

from chat.identity.actor import Actor
from chat.identity.addresses import client_address, client_network
from chat.models import AuditEntry, User

Kind = AuditEntry.Kind
Detail = str | int | list[str]

# Entries in one hour. Further failures are only counted, for each account.
MOST_FAILURES = 30

# So that a change which is noticed by a model's signal still has its author and address.
current_request: ContextVar[HttpRequest | None] = ContextVar("current_request", default=None)


def record(
    by: Actor | User | None, kind: Kind, what: str, target: Model | None = None, **details: Detail
) -> None:
    """`what` is a sentence in `gettext_noop`, and `details` fill its gaps.

    Without `by`, it is whoever makes the current request, or else the server.
    """
    AuditEntry.objects.create(**_fields(by, kind, what, target, details))


def record_repeatable(
    by: Actor | User | None, kind: Kind, what: str, target: Model | None = None, **details: Detail
) -> None:
    """For what can happen in floods: one entry counts the repeats from an address in an hour."""
    fields = _fields(by, kind, what, target, details)
    _count(fields, client_network(current_request.get()))


def record_failure(what: str, user: User | None = None, **details: Detail) -> None:
    """A refused login. Never pass the name that was typed: it may be a password."""
    fields = _fields(None, Kind.LOGIN_FAILURE, what, user, details)
    network = client_network(current_request.get())
    if _count_if_known(_repeat_key(fields, network)):
        return
    since = timezone.now().replace(minute=0, second=0, microsecond=0)
    if AuditEntry.objects.filter(kind=Kind.LOGIN_FAILURE, at__gte=since).count() >= MOST_FAILURES:
        summary = gettext_noop("More failed logins, too many to list by address")
        fields, network = fields | {"what": summary, "details": {}, "address": ""}, ""
    _count(fields, network)


def note_caller(request: HttpRequest, caller: Actor) -> None:
    """For a view that checks a token by itself."""
    request.auth = caller  # type: ignore[attr-defined]


def key_of(target: Model) -> str:
    return f"{target._meta.label_lower}:{target.pk}"


def _fields(
    by: Actor | User | None, kind: Kind, what: str, target: Model | None, details: dict[str, Detail]
) -> dict[str, object]:
    request = current_request.get()
    author = by or _caller(request)
    names = User.objects.filter(pk=author.id).values_list("username", flat=True) if author else []
    return {
        "kind": kind,
        "by_id": author.id if author else None,
        "by": next(iter(names), ""),
        "address": client_address(request)[:45],
        "what": what,
        "details": details,
        "target": str(target or "")[:200],
        "target_key": key_of(target) if target else "",
    }


def _caller(request: HttpRequest | None) -> Actor | User | None:
    """The APIs leave their caller in `auth`, and pages in `user`."""
    caller = getattr(request, "auth", None) or getattr(request, "user", None)
    return caller if isinstance(caller, Actor | User) else None


def _count(fields: dict[str, object], network: str) -> None:
    key = _repeat_key(fields, network)
    _entry, is_new = AuditEntry.objects.get_or_create(repeat_key=key, defaults=fields)
    if not is_new:
        _count_if_known(key)


def _count_if_known(key: str) -> bool:
    return bool(AuditEntry.objects.filter(repeat_key=key).update(times=F("times") + 1))


def _repeat_key(fields: dict[str, object], network: str) -> str:
    hour = f"{timezone.now():%Y-%m-%d %H}"
    return sha256(repr([hour, fields | {"address": network}]).encode()).hexdigest()
