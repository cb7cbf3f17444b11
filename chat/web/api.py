"""The JSON API's root, to which every feature adds its router."""

from typing import Any

from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from pydantic import TypeAdapter

from chat.identity.authentication import BROWSER_LOGIN, TOKEN
from chat.schemas import Error
from chat.web.error_responses import error_response
from chat.web.parsing import JsonParser


class Api(NinjaAPI):
    def __init__(self) -> None:
        super().__init__(
            title="Tidechat",
            version="1",
            urls_namespace="api",
            auth=[TOKEN, BROWSER_LOGIN],
            parser=JsonParser(),
            docs_url=None,
        )
        for kind in (Exception, Http404, HttpError, ValidationError):
            self.add_exception_handler(kind, error_response)
        self._document: OpenAPISchema | None = None

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Built once: that is slow, and anybody may ask for it."""
        self._document = self._document or self._with_errors(super().get_openapi_schema(**options))
        return self._document

    @staticmethod
    def _with_errors(document: OpenAPISchema) -> OpenAPISchema:
        error = TypeAdapter(Error).json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= error.pop("$defs") | {"Error": error}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for operations in document["paths"].values():
            for operation in operations.values():
                operation["responses"]["default"] = {"description": "An error", "content": content}
        return document
