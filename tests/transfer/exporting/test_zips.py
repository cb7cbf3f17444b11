import io
import json
import re
from urllib.parse import unquote
from zipfile import ZipFile

from django.core.files.storage import default_storage

from chat.files.store import path_of, store
from chat.history.append import append
from chat.history.record import Body
from tests.people import channel_of


def test_a_chats_zip_links_to_its_files_and_goes_on_past_one_that_is_gone(anna):
    chat = channel_of(anna)
    names = ["gone.txt", "../plan #1?.txt", "plan.txt", "plan.txt"]
    files = [store(chat, name, io.BytesIO(b"%d" % n * 99_999)) for n, name in enumerate(names)]
    append(chat, Body(text="four files", files=files), author_id=anna.id)
    default_storage.delete(path_of(files[0].id))

    response = anna.client.get(f"/api/v1/chats/{chat}/export?format=zip")

    archive = ZipFile(io.BytesIO(response.getvalue()))
    links = re.findall('href="(files/.*?)"', archive.read("history.html").decode())
    assert [archive.read(unquote(link))[-1:] for link in links[1:]] == [b"1", b"2", b"3"]
    assert json.loads(archive.read("history.json"))["messages"][0]["text"] == "four files"
    assert (response["Content-Type"], len(archive.namelist())) == ("application/zip", 5)
