"""A test notification, and the reasons why a real one would not arrive."""

from collections.abc import Iterator

from django.conf import settings
from django.utils import formats, timezone, translation
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from attention import status, wording
from attention.gathering import availability_of
from attention.models import Subscription
from attention.notifier import telling
from attention.push import services, subscriptions
from attention.push.answers import NO_ANSWER, Answer
from chat.identity.actor import Actor
from chat.models import User
from chat.storage import events
from chat.storage.clock import from_ms, now_ms
from chat.storage.limits import throttle


class Device(TypedDict):
    id: int
    name: str
    service: str
    created_at: str
    # Why its last push did not arrive.
    problem: str | None


class Checkup(TypedDict):
    obstacles: list[str]
    devices: list[Device]


def send_test(actor: Actor) -> Checkup:
    """To every tab and device, whatever the hour. Each service's answer comes as an event."""
    throttle("test-notification", actor.id, limit=10, seconds=60)
    user = User.objects.get(pk=actor.id)
    telling.tell_tabs(user.pk, wording.of_test(user))
    telling.queue([telling.Push("test", user.pk, [], now_ms())])
    return checkup(actor)


def report_test(subscription: Subscription, answer: Answer) -> None:
    with translation.override(wording.language_of(subscription.user)):
        device = device_of(subscription) | {"problem": _problem(answer.status)}
    events.tell_user(subscription.user_id, {"type": "push_tested", "device": device})


def checkup(actor: Actor) -> Checkup:
    devices = [device_of(one) for one in subscriptions.of_user(actor.id)]
    obstacles = _obstacles(User.objects.get(pk=actor.id), has_devices=bool(devices))
    return Checkup(obstacles=list(obstacles), devices=devices)


def device_of(subscription: Subscription) -> Device:
    problem = None if subscription.failed_with is None else _problem(subscription.failed_with)
    if not services.service_of(subscription.endpoint):
        problem = _("This site no longer uses its push service.")
    return Device(
        id=subscription.pk,
        name=subscription.device or _("Unknown browser"),
        service=str(services.origin_of(subscription.endpoint)),
        created_at=subscription.created_at.isoformat(timespec="milliseconds"),
        problem=problem,
    )


def _problem(http_status: int) -> str | None:
    if http_status == NO_ANSWER:
        return _("Its push service did not answer. The server may have no way to reach it.")
    texts = {
        "gone": _("Its browser has ended the subscription. Turn notifications on there again."),
        "retried": _("Its push service is busy or failing (HTTP %(status)d)."),
        "refused": _("Its push service refused (HTTP %(status)d). Turn notifications off and on."),
    }
    text = texts.get(Answer(http_status).outcome)
    return text and text % {"status": http_status}


def _obstacles(user: User, *, has_devices: bool) -> Iterator[str]:
    if not status.is_running():
        yield _("The server's notifier is not running. Tell an administrator.")
    if not settings.TIDECHAT_PUSH_ORIGINS:
        yield _("This site uses no push service, so notifications need an open tab.")
    elif not has_devices:
        yield _("No device takes pushes yet, so notifications need an open tab.")
    now, availability = now_ms(), availability_of(user)
    if (back_at := availability.back_at(now)) is None:
        yield _("Your status is quiet, so messages wait until you clear it.")
    elif back_at != now:
        when = timezone.localtime(from_ms(back_at), availability.hours.zone)
        text = _("Because of your working hours or your status, messages wait until %(time)s.")
        yield text % {"time": formats.date_format(when, "DATETIME_FORMAT")}
