"""Routes that act on several delayed messages at once."""

from functools import partial
from typing import Literal

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.schemas import ApiRequest, Input
from chat.storage.clock import iso, to_ms
from delayed import actions, editing, present
from delayed.limits import MAX_PER_PERSON
from delayed.selection import actions as selection

router = Router(tags=["Delayed messages"])


class Selected(Input):
    ids: list[str] = Field(max_length=MAX_PER_PERSON)
    versions: dict[str, int] = Field(
        default={}, description="By id. An entry that has moved on from its version is refused."
    )
    send_at: str | None = Field(default=None, description="Where `move` moves them to.")


class DelayedSelection(Selected):
    action: Literal["send", "cancel", "move"]


class BatchRefusal(TypedDict):
    id: str
    code: str
    message: str


class BatchResults(TypedDict):
    done: list[str]
    refused: list[BatchRefusal]


class BatchPreview(TypedDict):
    send_at: str
    delayed: list[present.Delayed]
    refused: list[BatchRefusal]


@router.post("/delayed/batch", response=BatchResults)
def change_several(request: ApiRequest, data: DelayedSelection) -> BatchResults:
    """Takes them in due order. Each succeeds or is refused on its own."""
    apply = partial(selection.apply, request.auth, data.ids, data.versions)
    if data.action == "move":
        send_at = selection.common_time(request.auth, data.send_at)
        results = apply(partial(actions.edit, send_at=send_at))
    else:
        results = apply(actions.send_now if data.action == "send" else actions.cancel)
    return {"done": [entry.id for entry in results.done], "refused": _refusals(results)}


@router.post("/delayed/batch/preview", response=BatchPreview)
def preview_move(request: ApiRequest, data: Selected) -> BatchPreview:
    """What `move` would make of each. Nothing is stored."""
    send_at = selection.common_time(request.auth, data.send_at)
    move = partial(editing.preview, send_at=send_at)
    results = selection.apply(request.auth, data.ids, data.versions, move)
    return {
        "send_at": iso(to_ms(send_at)),
        "delayed": present.listed(results.done),
        "refused": _refusals(results),
    }


def _refusals(results: selection.Results) -> list[BatchRefusal]:
    return [
        BatchRefusal(id=entry_id, code=error.code, message=str(error))
        for entry_id, error in results.refused.items()
    ]
