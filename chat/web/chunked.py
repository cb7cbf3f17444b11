"""Django's WSGI handler takes a body without a Content-Length for an empty one."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from chat.web.middleware import max_request_bytes

BLOCK_BYTES = 64 * 1024
IN_MEMORY_BYTES = 1024 * 1024


def taking_chunked_bodies(django: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_TRANSFER_ENCODING" not in environ:
            return django(environ, start_response)
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            # Reading stops just past the limit, which is enough for `Envelope` to refuse it.
            limit = max_request_bytes()
            while body.tell() <= limit and (block := environ["wsgi.input"].read(BLOCK_BYTES)):
                body.write(block)
            measured = {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return django(environ | measured, start_response)

    return application
