"""Links with which imported people set a password and take over their accounts."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from chat.accounts import mail, passwords
from chat.identity.addresses import absolute_url
from chat.models import User


def unclaimed() -> QuerySet[User]:
    people = User.objects.filter(imported_as__isnull=False, is_active=True, is_bot=False)
    waiting = people.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, sso_identity=None)
    return waiting.distinct().order_by("username")


def link_for(user: User) -> str:
    return absolute_url(passwords.link_path(user))


def mail_link(user: User, language: str) -> None:
    with mail.writing_to(user, otherwise=language):
        body = _(
            "Your chats have moved to Tidechat, where your username is %(name)s. To choose a "
            "password, open this link within two weeks:\n\n%(link)s"
        ) % {"name": user.username, "link": link_for(user)}
        mail.send(user.email, _("Your chats have moved to Tidechat"), body)
