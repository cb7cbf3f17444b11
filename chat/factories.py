"""Factories for the tests and for the commands that make test data."""

from factory.declarations import Sequence, SubFactory
from factory.django import DjangoModelFactory

from chat.models import Chat, ChatMember, User


class UserFactory(DjangoModelFactory[User]):
    class Meta:
        model = User

    username = Sequence(lambda number: f"user{number}")
    password = "!"  # noqa: S105 (Django's mark for an account with no password)


class ChatFactory(DjangoModelFactory[Chat]):
    class Meta:
        model = Chat

    kind = Chat.Kind.CHANNEL
    title = Sequence(lambda number: f"channel {number}")


class ChatMemberFactory(DjangoModelFactory[ChatMember]):
    class Meta:
        model = ChatMember

    chat = SubFactory(ChatFactory)
    user = SubFactory(UserFactory)
