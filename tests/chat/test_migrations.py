UPGRADE = """
from django.core.management import call_command
from chat.history import rights
from chat.models import User
from chat.rooms.actions import open_direct
from chat.identity.actor import Actor
from vk_pipeline.models import Community

anna, boris = (User.objects.create(username=name) for name in ("anna", "boris"))
direct = open_direct(Actor(anna.pk), ["boris"]).pk
User.objects.create(username="stopped", is_bot=True, bot_owner=boris, is_active=False)
User.objects.create(username="switched_off", is_bot=True, bot_owner=anna, is_active=False)
User.objects.filter(pk=boris.pk).update(is_active=False, is_erased=True)
Community.objects.create(group_id=1, chat_id=direct, token="vk1.a.plain")
call_command("migrate", "chat", "0002", verbosity=0, skip_checks=True)
assert rights.may_write(direct, anna.pk)

call_command("migrate", verbosity=0, skip_checks=True)
assert rights.may_read(direct, anna.pk) and not rights.may_write(direct, anna.pk)
assert User.objects.get(stopped_with_owner=True).username == "stopped"
assert Community.objects.get().token == "vk1.a.plain"
"""


def test_upgrading_from_1_0_closes_chats_with_the_deleted_and_marks_stopped_bots(install):
    install.python(UPGRADE)
