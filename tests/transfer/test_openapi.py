"""schemathesis over the whole OpenAPI document: no 5xx, and every reply as it is documented."""

import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from ninja.openapi.schema import OpenAPISchema
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.people import Caller, channel_of
from tests.properties import seeded

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
EXAMPLES = 4


def a_used_site():
    """An administrator, and things that exist, so that requests get past 404."""
    caller, other = Caller(is_staff=True, is_superuser=True), Caller()
    chat_id = channel_of(caller, other)
    caller.say(chat_id, f"hello @{other.username}")
    caller.say(chat_id, "again", reply_to=1)
    later = caller.post("/delayed", {"chat_id": chat_id, "text": "x", "send_at": "tomorrow 08:00"})
    webhook = caller.post(f"/chats/{chat_id}/webhooks", {"name": "CI"})
    return caller, {
        "chat_id": chat_id,
        "seq": 1,
        "username": other.username,
        "emoji": "🎉",
        "webhook_id": webhook["id"],
        "entry_id": later["id"],
        "send_at": "tomorrow 09:00",
    }


def with_real_values(fields, real):
    if not isinstance(fields, dict):
        return fields
    return {name: real.get(name, value) for name, value in fields.items()}


def exercise(operation, statuses):
    caller, real = a_used_site()

    @settings(seeded, max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def call(case):
        send(case)
        case.path_parameters = with_real_values(case.path_parameters, real)
        case.body = with_real_values(case.body, real)
        send(case)

    def send(case):
        case.cookies = {}
        response = case.call(headers=caller.headers | {"Accept-Encoding": "identity"})
        case.validate_response(response, checks=CHECKS)
        statuses.add((operation.label, response.status_code))

    call()


def test_every_route(subtests):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = set()
    for operation in operations:
        with subtests.test(operation.label):
            exercise(operation, statuses)
    succeeded = {label for label, status in statuses if status == 200}
    assert len(succeeded) > len(operations) / 2


def test_no_two_shapes_share_a_name(client, monkeypatch):
    """The document keeps only the last of them, and so describes the other's route wrongly."""
    add = OpenAPISchema.add_schema_definitions
    clashes = set()

    def add_and_compare(document, definitions):
        known = document.schemas
        clashes.update(
            name for name, shape in definitions.items() if known.get(name, shape) != shape
        )
        add(document, definitions)

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", add_and_compare)
    assert client.get("/api/v1/openapi.json").status_code == 200
    assert clashes == set()
