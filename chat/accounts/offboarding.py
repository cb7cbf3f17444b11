"""Somebody leaves the company: all that they own is handed over or ended, in one step."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import administration, leaving
from chat.accounts.leaving import Step
from chat.errors import Invalid
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import ApiToken, User


def leaver_called(actor: Actor, username: str) -> User:
    user = administration.somebody_else(actor, username)
    if user.is_bot:
        raise Invalid(_("A bot is not offboarded. Deactivate it instead."))
    return user


def possible_heirs(leaver: User) -> QuerySet[User]:
    people = User.objects.filter(is_active=True, is_bot=False, is_guest=False)
    return people.exclude(pk=leaver.pk).order_by("username")


def preview(actor: Actor, username: str, heir_name: str) -> list[Step]:
    leaver = leaver_called(actor, username)
    return leaving.plan(leaver, _heir(actor, leaver, heir_name))


def bot_tokens(leaver: User) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(user__bot_owner=leaver)


@transaction.atomic
def offboard(actor: Actor, username: str, heir_name: str, *, keep_bot_tokens: bool) -> list[str]:
    """With no heir named, it is the actor. Returns what became of each thing, in words."""
    leaver = User.objects.select_for_update().get(pk=leaver_called(actor, username).pk)
    heir = _heir(actor, leaver, heir_name)
    # Before their rights go, because what an administrator has made is found by those.
    steps = leaving.plan(leaver, heir)
    if not keep_bot_tokens:
        bot_tokens(leaver).delete()
    outcomes = [leaving.pass_on(step) for step in steps if step.taker]
    leaver.is_active = leaver.is_staff = leaver.is_superuser = False
    leaver.save(update_fields=["is_active", "is_staff", "is_superuser"])
    # Last, because what ends in Redis would not come back if a step above failed.
    outcomes += [_end(step) for step in steps if not step.taker]
    what = gettext_noop("Offboarded, naming %(name)s. %(outcomes)s")
    details = {"name": heir.username, "outcomes": " ".join(outcomes)}
    audit.record(actor, audit.Kind.ACCOUNT, what, leaver, **details)
    return outcomes


def _heir(actor: Actor, leaver: User, name: str) -> User:
    return leaving.find_heir(actor, leaver, name) if name.strip() else User.objects.get(pk=actor.id)


def _end(step: Step) -> str:
    if step.dependent.end is None:
        return _("%(what)s: stopped.") % {"what": step.dependent.description}
    step.dependent.end()
    return _("%(what)s: removed.") % {"what": step.dependent.description}
