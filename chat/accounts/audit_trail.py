"""Reading the audit trail, and removing what is older than the site keeps."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db.models import Func, Q, QuerySet, TextField, Value
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from chat.identity import audit
from chat.identity.actor import Actor, require_administrator
from chat.models import AuditEntry, User

PAGE = 100
BATCH = 1000
MAX_TYPED = 200
_GAP = re.compile(r"%\(\w+\)[sd]")


class Filter(NamedTuple):
    kind: str = ""
    # A username: what they did, what was done to them, and where they are named.
    person: str = ""
    # Each must be in the entry's sentence, its target, its author or its address.
    words: str = ""
    since: datetime | None = None
    until: datetime | None = None


def matching(actor: Actor, wanted: Filter) -> QuerySet[AuditEntry]:
    """The newest first."""
    require_administrator(actor)
    values = Func("details", Value("$.*"), function="JSON_EXTRACT", output_field=TextField())
    found = AuditEntry.objects.alias(named=values).order_by("-pk")
    if wanted.kind:
        found = found.filter(kind=wanted.kind)
    if name := wanted.person.strip().removeprefix("@"):
        found = found.filter(_about(name))
    if words := wanted.words.split():
        sentences = AuditEntry.objects.values_list("what", flat=True).distinct()
        as_read = {one: _GAP.sub("", gettext(one)).casefold() for one in sentences}
        found = found.filter(*(_containing(word.lstrip("@#") or word, as_read) for word in words))
    if wanted.since:
        found = found.filter(at__gte=wanted.since)
    return found.filter(at__lt=wanted.until) if wanted.until else found


def in_batches(found: QuerySet[AuditEntry]) -> Iterator[list[AuditEntry]]:
    """MySQL's driver would hold a whole result in memory."""
    batch = list(found[:BATCH])
    while batch:
        yield batch
        batch = list(found.filter(pk__lt=batch[-1].pk)[:BATCH])


def own_logins(user: User) -> QuerySet[AuditEntry]:
    """The part of the trail that names nobody else."""
    found = AuditEntry.objects.filter(target_key=audit.key_of(user), kind=audit.Kind.LOGIN)
    return found.order_by("pk")


def prune() -> int:
    """By whole days, so that its own entry comes once a day at most."""
    days = settings.TIDECHAT_AUDIT_DAYS
    if not days:
        return 0
    cutoff = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days)
    removed = 0
    for batch in in_batches(AuditEntry.objects.filter(at__lt=cutoff).order_by("-pk")):
        removed += AuditEntry.objects.filter(pk__in=[entry.pk for entry in batch]).delete()[0]
    LogEntry.objects.filter(action_time__lt=cutoff).delete()
    if removed:
        what = gettext_noop("Removed the audit entries from before %(date)s: %(count)d")
        audit.record(None, audit.Kind.RETENTION, what, date=f"{cutoff:%Y-%m-%d}", count=removed)
    return removed


def _about(name: str) -> Q:
    """By the name of the time, which still finds a deleted account, and by the account itself."""
    listed = rf'("|, ){re.escape(name)}("|, )'
    as_target = Q(target__iexact=name, target_key__startswith=f"{User._meta.label_lower}:")
    about = Q(by__iexact=name) | as_target | Q(named__iregex=listed)
    if user := User.objects.filter(username__iexact=name).first():
        about |= Q(by_id=user.pk) | Q(target_key=audit.key_of(user))
    return about


def _containing(word: str, as_read: dict[str, str]) -> Q:
    return (
        Q(what__in=[stored for stored, read in as_read.items() if word.casefold() in read])
        | Q(named__icontains=word)
        | Q(target__icontains=word)
        | Q(by__icontains=word)
        | Q(address__istartswith=word)
    )
