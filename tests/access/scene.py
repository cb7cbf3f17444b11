"""A private channel, the things in it, and eight people who stand differently to it."""

import secrets
from datetime import timedelta
from functools import cached_property
from io import BytesIO

from django.test import Client
from django.utils import timezone

from attention.models import Subscription
from chat.accounts import (
    invitations,
    login_links,
    logins,
    mention_groups,
    passwords,
    profile,
    setup,
    tokens,
    verification,
)
from chat.factories import UserFactory
from chat.files import tickets
from chat.files.store import store
from chat.history.append import append
from chat.history.record import Body
from chat.identity.people import person_of
from chat.invite_links import actions as invite_links
from chat.models import ChatMember, SecondFactor, SidebarSection
from chat.rooms.membership import dismiss
from chat.sidebar.actions import add_section
from chat.unread.read_all import read_all
from delayed.actions import schedule
from integrations.interactions import commands
from integrations.interactions.ephemeral import ticket_for
from integrations.interactions.origin import Origin
from integrations.slack.controls import Control
from integrations.slack.layout import Layout, Part
from integrations.webhooks import actions as webhooks
from retention import holds
from tests.chat.accounts.conftest import PASSWORD, with_password
from tests.chat.accounts.test_profile import picture
from tests.people import Caller, channel_of
from vk_pipeline.desk import pictures
from vk_pipeline.models import Community

ENDPOINT = "https://push.test/1"
LATER = (timezone.now() + timedelta(days=30)).isoformat()
ROLES = ["owner", "member", "ex_member", "outsider", "bot", "deactivated", "anonymous", "admin"]


class Cast:
    """Each role has a `client` with its token, and a `browser` with its login."""

    def __init__(self):
        self.owner, self.member, self.ex_member, self.outsider, self.deactivated = (
            with_password(Caller()) for _ in range(5)
        )
        self.admin = with_password(Caller(is_staff=True, is_superuser=True))
        self.bot = Caller(is_bot=True, bot_owner=self.owner.user)  # It is not in the channel.
        self.anonymous = Caller()
        self.anonymous.client, self.anonymous.headers = Client(), {}
        for role in ROLES:
            person = getattr(self, role)
            person.browser = person.client if role in {"bot", "anonymous"} else Client()
            if person.browser is not person.client:
                person.browser.force_login(person.user)
        self.deactivated.user.is_active = False
        self.deactivated.user.save()


class Scene:
    """Its attributes fill the table's {placeholders}. What has an owner is the member's."""

    password = PASSWORD

    def __init__(self, cast):
        self.cast, self.actor = cast, cast.member.actor
        self.title, self.text = (f"{word} {secrets.token_hex(8)}" for word in ("plans", "secret"))
        inside = [cast.member, cast.ex_member, cast.deactivated]
        self.chat = channel_of(cast.owner, *inside, private=True, title=self.title)
        body = Body(
            text=self.text, pinned=True, extra={"vk": {"group_id": self.chat, "peer_id": 1}}
        )
        self.seq = append(self.chat, body, author_id=self.actor.id).seq
        self.left_behind = schedule(cast.ex_member.actor, self.chat, "bye", LATER).id
        dismiss(ChatMember.objects.get(chat=self.chat, user=cast.ex_member.id))
        self.member = cast.member.username

    def __getitem__(self, placeholder):
        return getattr(self, placeholder)

    @property
    def new_name(self):
        return f"n{secrets.token_hex(6)}"

    @cached_property
    def stranger(self):
        return UserFactory().username

    @cached_property
    def attachment(self):
        return store(self.chat, "notes.txt", BytesIO(self.text.encode()))

    @cached_property
    def file(self):
        seq = append(self.chat, Body(files=[self.attachment]), author_id=self.actor.id).seq
        return f"{seq}/{self.attachment.id}"

    @cached_property
    def upload(self):
        return tickets.issue(self.actor.id, self.chat, self.attachment)

    @cached_property
    def avatar(self):
        return person_of(profile.set_avatar(self.actor, BytesIO(picture((8, 8)))))["avatar"]

    @cached_property
    def delayed(self):
        return schedule(self.actor, self.chat, self.text, LATER, "FREQ=DAILY").id

    @cached_property
    def all_read(self):
        return read_all(self.actor)

    @cached_property
    def section(self):
        add_section(self.actor, self.title)
        return SidebarSection.objects.get(name=self.title).pk

    @cached_property
    def push_device(self):
        token = self.cast.member.user.tokens.first()
        return Subscription.objects.create(user=token.user, token=token, endpoint=ENDPOINT).pk

    @cached_property
    def token(self):
        return tokens.create(self.actor, "spare")[0].pk

    @cached_property
    def bot(self):
        return tokens.create_bot(self.actor, self.new_name).username

    @cached_property
    def group(self):
        return mention_groups.create(self.actor, self.new_name).pk

    @cached_property
    def login(self):
        Client().force_login(self.cast.member.user)
        return logins.of_user(self.actor.id, None)[0]["id"]

    @cached_property
    def password_link(self):
        return passwords.link_path(UserFactory())

    @cached_property
    def login_link(self):
        return login_links.path_for(UserFactory())

    @cached_property
    def factor(self):
        return SecondFactor.objects.create(user_id=self.actor.id, kind="app").pk

    @cached_property
    def verification_link(self):
        return verification.link_path(self.cast.member.user)

    @cached_property
    def addressee(self):
        return UserFactory(email="dora@example.com").username

    @cached_property
    def setup_link(self):
        return f"/setup/{setup._secret()}"

    @cached_property
    def invitation(self):
        return invitations.create(self.cast.admin.actor).pk

    @cached_property
    def invite_link(self):
        return invite_links.create(self.cast.owner.actor, self.chat, seconds=None).token

    @cached_property
    def webhook(self):
        return webhooks.create(self.cast.owner.actor, self.chat, "alerts")

    @cached_property
    def command(self):
        return commands.register(self.actor, self.bot, "deploy").pk

    @cached_property
    def ephemeral(self):
        buttons = Part("actions", controls=[Control("button", "row", "go")])
        return ticket_for(
            Origin(self.cast.owner.id, self.chat, self.actor.id, ephemeral="1.1"),
            Layout(0, 0, [buttons]),
        )

    @cached_property
    def held_chat(self):
        holds.hold(self.cast.owner.actor, self.chat)
        return self.chat

    @cached_property
    def vk_chat(self):
        source = Community.Source.CALLBACK
        Community.objects.create(group_id=self.chat, chat_id=self.chat, source=source, secret="key")
        return self.chat

    @cached_property
    def saved_answer(self):
        saved = {"title": "Hours", "text": self.text}
        return self.cast.owner.post(f"/chats/{self.vk_chat}/vk/saved-answers", saved)["id"]

    @cached_property
    def customer_picture(self):
        pictures.keep(Community.objects.get(chat=self.vk_chat), 1, picture((8, 8)))
        [customer] = self.cast.owner.get(f"/chats/{self.chat}/vk/conversations")["conversations"]
        return customer["picture"]
