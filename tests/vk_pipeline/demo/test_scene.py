from chat.factories import UserFactory
from chat.history.append import append
from chat.history.record import Body
from chat.models import Chat
from vk_pipeline.demo.scene import stages
from vk_pipeline.models import Community


def test_only_channels_that_got_messages_outlast_the_demo(stand_in):
    with stages(stand_in, 2, [UserFactory()]) as (used, _):
        append(used.chat_id, Body(text="Hello"))
    assert [chat.pk for chat in Chat.objects.all()] == [used.chat_id]
    assert not Community.objects.exists()
