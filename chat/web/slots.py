"""Named places in `chat`'s templates, which the apps above it fill with templates of their own."""

from collections import defaultdict

_templates: dict[str, list[str]] = defaultdict(list)


def register(slot: str, template_name: str) -> None:
    _templates[slot].append(template_name)


def templates_in(slot: str) -> list[str]:
    """Those of the lower apps first: Django loads the apps from the top."""
    return _templates[slot][::-1]
