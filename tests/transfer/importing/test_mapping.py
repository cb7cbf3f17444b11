import pytest

from chat.errors import Invalid
from chat.factories import UserFactory
from transfer.importing.mapping import match
from transfer.sources.common_form import Person

PEOPLE = [
    Person("U1", "Lee, Anna", "anna", "anna@example.com"),
    Person("2", "Kim"),
    Person("3", "Kim"),
]


@pytest.fixture
def ours():
    return UserFactory(username="ours")


@pytest.mark.parametrize(
    "argument",
    ["U1=ours", "@Anna = @OURS", "ANNA@example.com=ours", "Lee, Anna=ours", "\x1b[1mU1=ours\a"],
)
def test_a_person_is_named_in_any_way(ours, argument):
    assert match([argument], PEOPLE) == {"U1": ours}


@pytest.mark.parametrize(
    "content",
    [
        "U1,ours\nuser2,ours",
        '\ufeffslack,tidechat\r\n"Lee, Anna", ours\r\n\r\n,\r\n2,ours,\r\n',
        "Lee, Anna;ours\n2;ours\n",
        "anna\tours\n2=ours\n",
        "People to tie, May\n\nslack,tidechat\nU1,ours\n2,ours",
        "sep=,\nU1,ours\n2,ours",
        "sep=|\nWho is who\nU1|ours\n2|ours",
        'U1,ours,"asked; said\nyes"\n2,ours,a=b',
        "tidechat,slack\nours,U1\nours,2",
        "No,Tidechat username,Note,Slack ID\n1,ours,,U1\n2,ours,new,2\n3,,has none,3",
        "# from HR\nKto;Kem\nLee,\N{NO-BREAK SPACE}Anna;ours\n2;ours",
    ],
)
def test_a_file_as_people_save_it(tmp_path, ours, content):
    (tmp_path / "map.csv").write_text(content)
    assert match([str(tmp_path / "map.csv")], PEOPLE) == {"U1": ours, "2": ours}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["anna"], "neither THEIRS=OURS nor a file"),
        (["ana=ours"], "nobody called “ana”"),
        (["anna=absent"], "no account called “absent”"),
        (["Kim=ours"], "several people. Give one id: 2, 3"),
        (["anna=ours", "U1=other"], "two accounts"),
    ],
)
def test_a_mistake_is_named(ours, arguments, cause):
    UserFactory(username="other")
    with pytest.raises(Invalid, match=cause):
        match(arguments, PEOPLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("ours,U1", "line 1 of map.csv: .* comes first"),
        ("U1,ours\n2", "line 2 of map.csv should hold two names"),
        ("slack,tidechat\nana,ours", "line 2 of map.csv: the export has nobody called “ana”"),
        ("slack,tidechat\nana,absent", "nobody called “ana”"),
        ("a,b\nc,d", "no line of map.csv names a person"),
    ],
)
def test_a_mistake_in_a_file_is_named_with_its_line(tmp_path, ours, content, cause):
    (tmp_path / "map.csv").write_text(content)
    with pytest.raises(Invalid, match=cause):
        match([str(tmp_path / "map.csv")], PEOPLE)
