"""Another chat's text, made fit to store."""

from chat.messages.compose import UNSTORABLE


def storable(text: str) -> str:
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def one_line(text: str, length: int) -> str:
    return " ".join(storable(text).split())[:length]
