"""Answers that no authenticator would give. Real ones are in test_in_browser.py."""

import json

import pytest

from tests.chat.accounts.conftest import is_logged_in, logged_in
from tests.chat.accounts.factors.conftest import NEW_FACTOR

PARTS = ("clientDataJSON", "attestationObject", "authenticatorData", "signature")
SHAPED = {"id": "AA", "rawId": "AA", "type": "public-key", "response": dict.fromkeys(PARTS, "AA")}
ANSWERS = [
    "",
    "null",
    "[]",
    "{}",
    "[" * 5000,
    json.dumps(SHAPED),
    json.dumps(SHAPED | {"rawId": "é"}),
]


@pytest.mark.parametrize("answer", ANSWERS, ids=range(len(ANSWERS)))
def test_nonsense_is_refused_in_words(client, anna, answer):
    form = {"do": "passkey", "passkey": answer}
    client.get("/login/challenge?alone")
    assert client.post("/login", form).context["passkey_form"].errors
    assert not is_logged_in(client)

    client = logged_in(anna)
    client.get("/settings/security/factors/challenge")
    assert "The passkey was not added" in client.post(NEW_FACTOR, form).text
    assert not anna.user.factors.exists()


def test_at_an_ip_address_the_page_says_why_there_are_none(anna):
    assert "need a host name" in logged_in(anna, host="127.0.0.1:8000").get(NEW_FACTOR).text
