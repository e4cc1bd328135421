import pytest

from guardian.errors import Refusal
from guardian.store.catalog_file import load_catalog

OWN = '[apps.chat]\n"Café" = ["natter"]\n[apps.editor]\nSlack = []\n[sites.mail]\nPostino = []\n'


@pytest.mark.parametrize(
    "data",
    [
        OWN.encode(),
        OWN.encode("utf-8-sig"),
        OWN.encode("utf-16"),
        OWN.encode("cp1252"),
        OWN.replace("\n", "\r\n").encode(),
    ],
    ids=["plain", "bom", "utf-16", "ansi", "crlf"],
)
def test_the_persons_own_file_adds_and_overrides(tmp_path, data):
    (tmp_path / "apps.toml").write_bytes(data)
    catalog = load_catalog(tmp_path / "apps.toml")
    assert catalog.app("Natter.exe") == ("Café", "chat")
    assert catalog.app("slack").kind == "editor"
    assert catalog.site("postino").kind == "mail"
    assert catalog.app("firefox").kind == "browser"


def test_a_missing_file_adds_nothing(tmp_path):
    assert load_catalog(tmp_path / "apps.toml").app("natter") is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[apps.chat", "line 1|end of document"),
        (b"[apps.chats]\nA = []", "no 'chats'; it allows code, editor"),
        (b"[app.chat]\nA = []", "no 'app'"),
        (b'[apps.chat]\nA = "a"', "must be a list"),
        (b'[apps]\nchat = ["a"]', "must be a table"),
        (b"[titles]\ndraft = ['(']", "not a regular expression"),
        (b"```toml\n[apps.chat]\n```", "line 1 is a code fence"),
        (b"#" * (2**20 + 1), "limit of 1 MB"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, data, cause):
    (tmp_path / "apps.toml").write_bytes(data)
    with pytest.raises(Refusal, match=cause) as refusal:
        load_catalog(tmp_path / "apps.toml")
    assert "apps.toml" in str(refusal.value)


@pytest.mark.parametrize(
    ("names", "label"),
    [
        (("WINWORD.EXE", "Microsoft Word"), "Word"),
        (("firefox-esr", "org.mozilla.firefox", "Mozilla Firefox"), "Firefox"),
        (("com.spotify.Client", "Spotify.exe"), "Spotify"),
        (("jetbrains-pycharm-ce", "pycharm64.exe"), "PyCharm"),
        (("org.telegram.desktop", "TelegramDesktop", "telegram-desktop"), "Telegram"),
    ],
)
def test_an_app_is_known_by_its_names_on_every_platform(names, label):
    catalog = load_catalog(None)
    assert [catalog.app(name).label for name in names] == [label] * len(names)
