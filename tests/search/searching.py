from urllib.parse import urlencode

from search.index.indexer import Indexer

# What `any_index` does before each search.
before_search = []


def search(caller, typed, status=200, **more):
    for prepare in before_search:
        prepare()
    return caller.get(f"/search?{urlencode({'q': typed, **more})}", status)


def found(caller, typed, **more):
    return [message["text"] for message in search(caller, typed, **more)["messages"]]


def index():
    Indexer().update()
