import pytest

from maps.errors import StorageError
from maps.locations import config_file
from tui import config


def test_defaults_need_no_file():
    assert (config.default_map(), config.default_driver()) == ("neubrandenburg", "default")
    assert not config_file().exists()


def test_a_change_keeps_the_other_settings_and_is_private():
    config.remember(map="malta", from_a_later_release=[1])
    config.remember(map=None, driver="zoë")
    assert config.settings() == {"from_a_later_release": [1], "driver": "zoë"}
    assert config_file().stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"map": 3}', b"\xff\xfe\xfd"])
def test_a_damaged_file_is_named_and_left_alone(content):
    config.remember(map="malta")
    config_file().write_bytes(content)
    with pytest.raises(StorageError, match=r"config\.json"):
        config.remember(driver="anna")
    assert config_file().read_bytes() == content


@pytest.mark.parametrize(
    ("environment", "needs_ascii"),
    [
        ({}, False),
        ({"LANG": "de_DE.utf8"}, False),
        ({"LANG": "C", "LC_ALL": "C.UTF-8"}, False),
        ({"LANG": "C"}, True),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "POSIX"}, True),
        ({"LANG": "de_DE.ISO-8859-1"}, True),
        ({"LANG": "en_US.UTF-8", "TERM": "linux"}, True),
    ],
)
def test_ascii_follows_the_terminal_until_the_user_chooses(monkeypatch, environment, needs_ascii):
    for name in ("LANG", "LC_ALL", "TERM"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert config.prefers_ascii() is needs_ascii
    config.remember(ascii=not needs_ascii)
    assert config.prefers_ascii() is not needs_ascii
