"""Routes for the inbox, and for what is saved for later."""

from django.http import HttpResponse
from ninja import Router
from pydantic import Field

from chat.history.read import Place
from chat.inbox import listing, saved
from chat.inbox.listing import Inbox
from chat.inbox.saved import SavedMessages
from chat.messages.api import MESSAGE
from chat.schemas import DONE, ApiRequest, Done, Id, Input, Seq, json_response
from chat.unread import actions as unread

router = Router(tags=["Inbox"])


class Seen(Input):
    chat_id: Id
    seq: Seq


class SeenItems(Input):
    sources: list[Seen] = Field(max_length=listing.SHOWN, description="Each item's `source`.")


@router.get("/inbox", response=Inbox)
def read_inbox(request: ApiRequest) -> HttpResponse:
    """The newest 200. `kind` is `mention`, `thread`, `direct` or `reminder`."""
    return json_response(listing.inbox(request.auth))


@router.post("/inbox/done", response=Done)
def mark_done(request: ApiRequest, data: SeenItems) -> Done:
    """Other messages of the chat stay unread. A thread is read up to the reply."""
    unread.mark_seen(request.auth, [Place(one.chat_id, one.seq) for one in data.sources])
    return DONE


@router.get("/saved", response=SavedMessages)
def list_saved(request: ApiRequest) -> HttpResponse:
    return json_response(saved.saved(request.auth))


@router.put(MESSAGE + "/save", response=Done)
def save_for_later(request: ApiRequest, chat_id: Id, seq: Seq) -> Done:
    saved.save(request.auth, chat_id, seq)
    return DONE


@router.delete(MESSAGE + "/save", response=Done)
def remove_from_saved(request: ApiRequest, chat_id: Id, seq: Seq) -> Done:
    saved.unsave(request.auth, chat_id, seq)
    return DONE
