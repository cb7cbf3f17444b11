"""Routes for threads."""

from django.http import HttpResponse
from ninja import Query, Router
from pydantic import Field

from chat.messages.api import Window
from chat.schemas import LARGEST_NUMBER, ApiRequest, Id, Input, Seq, json_response
from chat.threads import actions
from chat.threads.actions import Following, ThreadList, ThreadPage

router = Router(tags=["Threads"])

THREAD = "/chats/{chat_id}/threads/{seq}"


class Latest(Input):
    before: Seq = Field(default=LARGEST_NUMBER, description="As the page before this one gave it.")
    limit: int = Field(default=30, ge=1, le=200)


@router.get("/chats/{chat_id}/threads", response=ThreadList)
def list_threads(request: ApiRequest, chat_id: Id, latest: Query[Latest]) -> HttpResponse:
    """The one with the latest reply first."""
    return json_response(actions.latest(request.auth, chat_id, **latest.model_dump()))


@router.get(THREAD, response=ThreadPage)
def read_thread(request: ApiRequest, chat_id: Id, seq: Seq, window: Query[Window]) -> HttpResponse:
    """`seq` is the root or any reply. `root` is null once it has been pruned."""
    return json_response(actions.page(request.auth, chat_id, seq, **window.model_dump()))


@router.put(THREAD + "/follow", response=Following)
def follow_thread(request: ApiRequest, chat_id: Id, seq: Seq) -> Following:
    return actions.follow(request.auth, chat_id, seq, on=True)


@router.delete(THREAD + "/follow", response=Following)
def leave_thread(request: ApiRequest, chat_id: Id, seq: Seq) -> Following:
    return actions.follow(request.auth, chat_id, seq, on=False)
