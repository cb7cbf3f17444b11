"""A thread is named by its root or by any reply in it."""

from functools import partial

from django.utils.translation import gettext as _

from chat.errors import Invalid, NotFound
from chat.history import threads
from chat.identity.actor import Actor
from chat.rooms import access


def root_of(actor: Actor, chat_id: int, seq: int, *, write: bool = False) -> int:
    """The root itself may have been pruned, as long as one of its replies is left."""
    find = partial(threads.find, chat_id, seq, reader_id=actor.id)
    root, last_seq = access.checked(actor, chat_id, find, write=False)
    if root:
        return root
    if write and not 1 <= seq <= last_seq:
        raise Invalid(_("There is no message %(seq)d to reply to.") % {"seq": seq})
    raise NotFound(_("There is no such thread. It may have been removed."), code="unknown_thread")
