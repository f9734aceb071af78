from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.host import settings

ROOT = Path(__file__).parents[2]


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_env_file_is_read_however_it_was_saved(env_file, encoding, newline):
    text = f"DISCORD_TOKEN=a.b.c{newline}FUDGEBOT_DATA=/srv/café{newline}"
    env_file.write_bytes(text.encode(encoding))
    found = settings.read({}, env_file)
    assert (found.token, found.data_dir) == ("a.b.c", Path("/srv/café"))


@pytest.mark.parametrize(("value", "token"), [("outer", "outer"), ("", None)])
def test_the_environment_outranks_the_file(env_file, value, token):
    env_file.write_text("DISCORD_TOKEN=inner")
    assert settings.read({"DISCORD_TOKEN": value}, env_file).token == token


def test_the_example_file_sets_nothing(env_file):
    assert settings.read({}, ROOT / ".env.example") == settings.read({}, env_file)


def test_a_folder_named_env_is_passed_over(env_file):
    env_file.mkdir()
    assert settings.read({}, env_file).token is None


@pytest.mark.parametrize("pasted", [" a.b.c\n", '"a.b.c"', "“a.b.c”", "Bot a.b.c"])
def test_a_token_is_taken_out_of_its_wrapping(env_file, pasted):
    assert settings.read({"DISCORD_TOKEN": pasted}, env_file).token == "a.b.c"


def test_a_token_may_be_in_a_file(env_file, tmp_path):
    (tmp_path / "token").write_text("a.b.c\r\n", encoding="utf-16")
    found = settings.read({"DISCORD_TOKEN_FILE": str(tmp_path / "token")}, env_file)
    assert found.token == "a.b.c"
    assert "a.b.c" not in repr(found)


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DISCORD_TOKEN": "secret\nmore"}, "one word"),
        ({"DISCORD_TOKEN": "secret…"}, "one word"),
        ({"DISCORD_TOKEN": "secret", "DISCORD_TOKEN_FILE": "empty"}, "both set"),
        ({"FUDGEBOT_SHARDS": "secret"}, "FUDGEBOT_SHARDS must be a range"),
        ({"DISCORD_TOKEN_FILE": "secret"}, "No such file"),
        ({"DISCORD_TOKEN_FILE": "empty"}, "no token in the file"),
    ],
)
def test_a_bad_setting_is_named_and_never_repeated(environment, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("empty").touch()
    with pytest.raises(Refusal, match=cause) as refusal:
        settings.read(environment)
    assert "secret" not in str(refusal.value)
