"""Another chat's text, made fit to store."""

from chat.messages.compose import storable


def one_line(text: str, length: int) -> str:
    return " ".join(storable(text).split())[:length]
