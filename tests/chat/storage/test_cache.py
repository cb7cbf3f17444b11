from django.core.cache import cache


def test_clearing_the_cache_leaves_history(anna, chat):
    anna.say(chat, "kept")
    cache.set("key", 1)

    cache.clear()

    assert cache.get("key") is None
    assert anna.texts(chat) == ["kept"]
