"""Tells authors by email that a message did not go. The email holds none of its text."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.accounts import mail
from chat.identity.addresses import absolute_url
from chat.models import User
from delayed.store.receipts import Receipt


def email_failures(receipts: Sequence[Receipt]) -> None:
    failures = Counter(one.author_id for one in receipts if one.outcome == "failed")
    if not failures or not mail.is_configured():
        return
    for author in filter(mail.wants_notices, User.objects.filter(pk__in=failures)):
        count = failures[author.pk]
        # A refused email is logged. The Scheduled page shows the failure either way.
        with mail.writing_to(author), suppress(mail.MailFailed):
            subject = ngettext(
                "%(count)d scheduled message was not sent",
                "%(count)d scheduled messages were not sent",
                count,
            )
            body = _("What you wrote is kept. See the reason, and send it again:\n%(link)s")
            link = absolute_url(reverse("scheduled"))
            mail.send(author.email, subject % {"count": count}, body % {"link": link})
