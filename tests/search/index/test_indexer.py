import shutil
from contextlib import suppress
from random import Random

import httpx
import pytest

from chat.errors import TidechatError
from chat.history import read
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.span import span
from chat.history.trim import trim
from chat.messages import actions
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from ops.doctor import jobs
from retention import keeping
from search import actions as searches
from search import matches
from search.index import indexer, shards
from search.index.documents import WEEK_MS
from search.meaning import criteria_of
from tests.fixtures.waiting import free_port, wait_until
from tests.people import channel_of
from tests.search.searching import found, index, search

WORDS = "tide tides ferry ferries **high** wi-fi озеро озера причал ок 天气 https://example.com/a"
QUERIES = ["tide", "ferry -high", "wifi", "озере", "ок", "天", '"high tide"', "has:link", "from:me"]
QUERIES += ["is:kept", "tide -is:kept"]


class Killed(Exception):
    pass


def all_pages(caller, typed):
    places, cursor = [], ""
    while cursor is not None:
        page = search(caller, typed, cursor=cursor)
        places += [(message["chat_id"], message["seq"]) for message in page["messages"]]
        cursor = page["cursor"]
    return places


def plain_scan(caller, typed, chat_ids):
    criteria = criteria_of(caller.actor, typed)
    hits = [
        (entry.record.time, chat_id, entry.seq)
        for chat_id in chat_ids
        for entry in read.scan(chat_id)
        if criteria.accepts(entry.record)
    ]
    return [hit[1:] for hit in sorted(hits, reverse=True)]


def keep_some(caller, chat_id, end):
    for seq in range(span(chat_id).first_visible, end, 3):
        with suppress(TidechatError):
            keeping.keep(caller.actor, chat_id, seq)


@pytest.mark.usefixtures("any_redis")
def test_results_equal_a_plain_scan_whatever_happens(anna, boris, monkeypatch):
    chance, mine = Random(1), [channel_of(boris, anna) for _ in range(4)]
    monkeypatch.setattr(searches, "HITS_PER_PAGE", 20)
    monkeypatch.setattr(matches, "MOST_UNINDEXED", 60)

    def text():
        return " ".join(chance.choices(WORDS.split(), k=3))

    def imported(chat_id):
        times = sorted(now_ms() - chance.randrange(30) * WEEK_MS for _ in range(45))
        load(chat_id, [Record(Kind.TEXT, time, anna.id, Body(text=text())) for time in times])

    def killed_while_indexing():
        def die(*args):
            raise Killed

        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(*chance.choice([(shards, "save"), (indexer, "document_of")]), die)
            index()

    def expire(chat_id, seq):
        weeks = 25 - step // 4  # Ever stricter: what has expired never comes back.
        redis().hset(keys.chat(chat_id).meta, "max_age", weeks * 7 * 86400 + 3600)

    def with_a_kept_one(change):
        return lambda chat_id, seq: change(chat_id, chance.choice(read.kept_seqs(chat_id) or [seq]))

    changes = [
        lambda chat_id, seq: keep_some(anna, chat_id, seq),
        with_a_kept_one(lambda chat_id, seq: keeping.release(anna.actor, chat_id, seq)),
        with_a_kept_one(lambda chat_id, seq: actions.edit(anna.actor, chat_id, seq, text())),
        with_a_kept_one(lambda chat_id, seq: trim(chat_id, seq + 9, kept_below_seq=seq // 2)),
        lambda chat_id, seq: shutil.rmtree(shards.home(), ignore_errors=True) or index(),
        *[lambda chat_id, seq: actions.send(anna.actor, chat_id, text())] * 3,
        *[lambda chat_id, seq: actions.edit(anna.actor, chat_id, seq, text())] * 3,
        *[lambda chat_id, seq: index()] * 2,
        lambda chat_id, seq: actions.delete(anna.actor, chat_id, seq),
        lambda chat_id, seq: trim(chat_id, seq // 2),
        lambda chat_id, seq: imported(chat_id),
        lambda chat_id, seq: killed_while_indexing(),
        expire,
    ]
    for chat_id in mine:
        imported(chat_id)
        keep_some(anna, chat_id, 20)
    hits = outliving = 0
    for step in range(70):
        chat_id = chance.choice(mine)
        with suppress(TidechatError):
            chance.choice(changes)(chat_id, chance.randint(1, span(chat_id).last_seq))
        if step == 50:
            anna.delete(f"/chats/{mine.pop()}/members/anna")
        typed = chance.choice(QUERIES)
        expected = plain_scan(anna, typed, mine)
        assert all_pages(anna, typed) == expected, (step, typed)
        hits += len(expected)
        outliving += sum(seq < span(chat_id).first_stored for chat_id, seq in expected)
    assert hits > 500
    assert outliving > 30


def test_an_indexed_search_reads_only_its_candidates_and_what_is_newer(anna, chat, monkeypatch):
    texts = ["a needle", *["hay"] * 500]
    load(chat, [Record(Kind.TEXT, 1, anna.id, Body(text=text)) for text in texts])
    index()
    anna.say(chat, "a new needle")
    anna.patch(f"/chats/{chat}/messages/2", {"text": "an edited needle"})
    decoded, decode = [], Record.decode
    monkeypatch.setattr(Record, "decode", lambda one: decoded.append(one) or decode(one))

    assert found(anna, "needle") == ["a new needle", "an edited needle", "a needle"]
    assert len(decoded) == 3


@pytest.mark.parametrize("lost", ["everything", "a directory", "a state", "a segment"])
def test_a_lost_index_costs_only_time(anna, chat, lost, monkeypatch):
    anna.say(chat, "a needle")
    assert "0% built" in jobs.search().text
    index()
    shard = keys.shard_of(chat)
    (directory,) = shards.home().glob(f"{shard}-*")
    {
        "everything": lambda: shutil.rmtree(shards.home()),
        "a directory": lambda: shutil.rmtree(directory),
        "a state": lambda: (shards.home() / f"{shard}.json").write_text('{"vers'),
        "a segment": lambda: next(directory.glob("*.idx")).write_bytes(b""),
    }[lost]()
    monkeypatch.setattr(shards, "_opened", {})  # as after a restart

    assert (found(anna, "needle"), jobs.search().level) == (["a needle"], "warning")
    index()
    assert (found(anna, "needle"), jobs.search().level) == (["a needle"], "ok")


@pytest.mark.parametrize("how", ["a day passes", "--rebuild"])
def test_traces_of_a_deleted_message_go(anna, chat, how, monkeypatch):
    anna.say(chat, "сыр")
    anna.say(chat, "a whole sentence")
    index()
    anna.delete(f"/chats/{chat}/messages/1")
    index()
    searcher = shards.opened([keys.shard_of(chat)])[keys.shard_of(chat)].searcher
    assert searcher.doc_freq("trigrams", "сыр") == 1
    assert not any(b"sentence" in path.read_bytes() for path in shards.home().glob("*/*"))

    if how == "--rebuild":
        indexer.Indexer(rebuild=True).update()
    else:
        monkeypatch.setattr(indexer, "now_ms", lambda: now_ms() + 21 * 3_600_000)
        index()

    searcher = shards.opened([keys.shard_of(chat)])[keys.shard_of(chat)].searcher
    assert searcher.doc_freq("trigrams", "сыр") == 0
    assert len(list(shards.home().glob("*-*"))) == keys.SHARDS
    assert found(anna, "sentence") == ["a whole sentence"]


@pytest.mark.parametrize("change", ["reactions/👍", "pin", "edit"])
def test_only_a_change_of_text_has_the_index_built_anew(anna, chat, change, monkeypatch):
    def directory():
        index()
        return shards.opened([keys.shard_of(chat)])[keys.shard_of(chat)].state.directory

    anna.say(chat, "the ferry")
    before = directory()
    if change == "edit":
        anna.patch(f"/chats/{chat}/messages/1", {"text": "a ferry"})
    else:
        anna.put(f"/chats/{chat}/messages/1/{change}")
    index()
    monkeypatch.setattr(indexer, "now_ms", lambda: now_ms() + 21 * 3_600_000)
    assert (directory() != before) == (change == "edit")
    assert len(found(anna, "ferry is:pinned")) == (change == "pin")


def test_two_hosts_keep_their_own_index_and_agree(anna, chat, commands, tmp_path):
    anna.say(chat, "the first ferry")
    one, other = ({"TIDECHAT_DATA_DIR": str(tmp_path / name)} for name in ("one", "other"))
    assert commands.manage("index_search", "--json", env=one).json()["indexed"] == 1
    anna.say(chat, "later ferries")
    port = free_port()
    serve = commands.spawn("serve", "--no-cron", "--port", port, env=other)
    urls = commands.web(one).url, f"http://127.0.0.1:{port}"
    wait_until(lambda: len(list(tmp_path.glob("other/search-index/*.json"))) == keys.SHARDS)

    first, second = (
        httpx.get(f"{url}/api/v1/search?q=ferry", headers=anna.headers, timeout=60).json()
        for url in urls
    )
    serve.terminate()
    serve.wait(60)
    assert first == second and len(first["messages"]) == 2
