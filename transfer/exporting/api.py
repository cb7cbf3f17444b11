"""Routes for exports."""

from django.http.response import HttpResponseBase
from ninja import Query, Router

from chat.schemas import ApiRequest, Id, Input, file_reply
from transfer.exporting import downloads

router = Router(tags=["Export"])


class ExportChoice(Input):
    format: downloads.Format = "json"


@router.get(
    "/chats/{chat_id}/export",
    openapi_extra=file_reply(*(content_type for _, content_type in downloads.WRITERS.values())),
)
def export_chat(request: ApiRequest, chat_id: Id, choice: Query[ExportChoice]) -> HttpResponseBase:
    """The chat's whole history, as a JSON, CSV or HTML file, or as a zip with its files."""
    return downloads.chat_download(request.auth, chat_id, choice.format)


@router.get("/me/export", openapi_extra=file_reply("application/zip"))
def export_own_data(request: ApiRequest) -> HttpResponseBase:
    """A zip of the caller's profile, settings, messages, reactions and files."""
    return downloads.own_data_download(request.auth)
