from django.test import Client


def test_it_prints_a_token_alone(manage, anna):
    [token] = manage("create_token", "ANNA").out.splitlines()
    headers = {"Authorization": f"Bearer {token}"}
    assert Client(headers=headers).get("/api/v1/me").json()["username"] == "anna"


def test_an_unknown_user_is_named(manage):
    failed = manage("create_token", "nobody", check=False)
    assert (failed.returncode, failed.out) == (1, "")
    assert "nobody" in failed.err
