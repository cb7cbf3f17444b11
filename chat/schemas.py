"""The shapes that all routes share."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from chat.identity.actor import Actor
from chat.json_text import encode_in_turns

# Lua's numbers are exact well beyond this.
LARGEST_NUMBER = 10**14 - 1

Id = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Seq = Id


class ApiRequest(HttpRequest):
    auth: Actor


class Input(BaseModel):
    """A request's body or query. Fields that this release does not know are ignored."""


class Done(TypedDict):
    ok: bool


DONE = Done(ok=True)


class ErrorDetail(TypedDict):
    code: str
    message: str


class Error(TypedDict):
    error: ErrorDetail


def json_response(reply: object, status: int = 200) -> HttpResponse:
    """Also lets a busy route skip the validation of a reply that mypy has checked already."""
    return HttpResponse(encode_in_turns(reply), status=status, content_type="application/json")


def file_reply(*content_types: str) -> dict[str, Any]:
    """What the OpenAPI document says of a download."""
    content = {
        content_type: {"schema": {"description": "A file"}} for content_type in content_types
    }
    return {"responses": {200: {"description": "A file", "content": content}}}
