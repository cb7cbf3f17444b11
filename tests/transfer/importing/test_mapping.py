import pytest

from chat.errors import Invalid
from chat.factories import UserFactory
from transfer.importing.mapping import match, read_pairs
from transfer.sources.neutral import Person

PEOPLE = [
    Person("U1", "Lee, Anna", "anna", "anna@example.com"),
    Person("2", "Kim"),
    Person("3", "Kim"),
]


@pytest.fixture
def ours():
    return UserFactory(username="ours")


@pytest.mark.parametrize(
    "argument", ["U1=ours", "@Anna = @OURS", "ANNA@example.com=ours", "Lee, Anna=ours"]
)
def test_a_person_is_named_in_any_way(ours, argument):
    assert match(read_pairs([argument]), PEOPLE) == {"U1": ours}


@pytest.mark.parametrize(
    "content",
    [
        "U1,ours\nuser2,ours",
        '\ufeffslack,tidechat\r\n"Lee, Anna", ours\r\n\r\n,\r\n2,ours,\r\n',
        "Lee, Anna;ours\n2;ours\n",
        "anna\tours\n2=ours\n",
    ],
)
def test_a_file_as_people_save_it(tmp_path, ours, content):
    (tmp_path / "map.csv").write_text(content)
    assert match(read_pairs([str(tmp_path / "map.csv")]), PEOPLE) == {"U1": ours, "2": ours}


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
        match(read_pairs(arguments), PEOPLE)
