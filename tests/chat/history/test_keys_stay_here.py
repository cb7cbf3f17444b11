import re

from django.conf import settings

PACKAGES = (
    "config",
    "ops",
    "transfer",
    "integrations",
    "vk_pipeline",
    "attention",
    "search",
    "delayed",
    "retention",
    "chat",
)
OWNERS = ("chat/history/", "chat/storage/keys.py")
NAMES_A_KEY = {
    # Passing all of a chat's keys on to a script is fine: history's includes are what uses them.
    ".py": r"keys\.chat\([^()]*\)\.|keys\.(in_chat|owned_by_chat)\(|:chat:",
    ".lua": r"redis\.p?call\([^)]*\bchat\.\w+",
}


def test_only_history_touches_a_chats_keys():
    paths = (path for package in PACKAGES for path in (settings.BASE_DIR / package).rglob("*"))
    touching = {
        path.relative_to(settings.BASE_DIR).as_posix()
        for path in paths
        if path.suffix in NAMES_A_KEY and re.search(NAMES_A_KEY[path.suffix], path.read_text())
    }

    assert "chat/history/rights.py" in touching
    assert sorted(name for name in touching if not name.startswith(OWNERS)) == []
