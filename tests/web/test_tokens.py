from creek.web.people import Person
from creek.web.tokens import Keyring, Team

OWNER = Person("Olga", "edit")


def test_tokens_are_made_listed_and_revoked(run, tmp_path):
    file = tmp_path / "team.json"
    token = run("tokens", "add", file, "Kari Nord", "--may", "retain").out.strip()
    assert token not in file.read_text()
    keyring = Keyring("own", OWNER, Team(file))
    assert keyring.by_token(token) == Person("Kari Nord", "retain")
    assert run("tokens", "list", file, "--json").json == [{"name": "Kari Nord", "right": "retain"}]
    assert "already" in run("tokens", "add", file, "kari nord").err
    assert 'Did you mean "Kari Nord"' in run("tokens", "revoke", file, "Kari").err
    assert run("tokens", "revoke", file, "kari nord").code == 0
    assert keyring.by_token(token) is None


def test_another_file_is_not_overwritten(run, tmp_path):
    (file := tmp_path / "notes.txt").write_text("mine")
    assert run("tokens", "add", file, "Kari").code == 2
    assert file.read_text() == "mine"


def test_a_damaged_file_lets_in_only_the_owner(tmp_path):
    team = Team(tmp_path / "team.json")
    token = team.add("Kari", "edit")
    keyring = Keyring("own", OWNER, team)
    team.path.write_text("[")
    assert (keyring.by_token(token), keyring.by_token("own")) == (None, OWNER)


def test_a_cookie_is_no_token_and_lasts_for_one_run():
    keyring = Keyring("own", OWNER)
    cookie = keyring.sign_in("own")
    assert keyring.by_cookie(cookie) == OWNER
    assert keyring.by_token(cookie) is None
    assert Keyring("own", OWNER).by_cookie(cookie) is None


def test_a_browser_has_one_session_and_signing_out_ends_that_alone():
    keyring = Keyring("own", OWNER)
    laptop, phone = keyring.sign_in("own"), keyring.sign_in("own")
    assert keyring.sign_in("own", laptop) == laptop
    keyring.sign_out(laptop)
    assert (keyring.by_cookie(laptop), keyring.by_cookie(phone)) == (None, OWNER)
