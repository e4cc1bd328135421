"""Recognises the windows whose titles are never recorded, whatever the settings say."""

import re
from collections.abc import Iterable
from functools import lru_cache

from monitor import private_marks
from monitor.text import app_key, app_names, fold

# Matched against `app_names`, which have no case, spaces or hyphens.
_SECRET_APPS = re.compile(
    # Password managers and authenticators
    r".*(1password|onepassword|bitwarden|keepass|lastpass|dashlane|nordpass|protonpass|roboform"
    r"|passwordsafe|passwordmanager|stickypassword|keepersecurity|yubicoauthenticator).*"
    r"|enpass.*|keeper|keeweb|macpass|strongbox|buttercup|pwsafe|qtpass|padloc|passbolt|psono"
    r"|safeincloud|msecure|authy(desktop)?|authenticator|enteauth|otpclient|revelation"
    r"|secrets|seahorse|kwallet(manager|d)\d?|keychainaccess|passwords|kleopatra|veracrypt"
    # Credential prompts
    r"|pinentry.*|.*askpass.*|gcrprompter|.*(polkit|policykit).*|gksu(do)?|kdesu|ksecretd"
    r"|credentialuibroker|credwiz|consent|securityagent|coreautha"
    # Browsers with no other mode than private
    r"|torbrowser.*|mullvadbrowser"
)
_BROWSER_NAMES = (
    r"(?:mozill\w )?firefox(?: developer edition| nightly| esr|\w)?"  # Czech declines both
    r"|(?:google )?chrome|chromium|(?:microsoft )?edge|brave|opera(?: gx)?|vivaldi|safari"
    r"|librewolf|waterfox|(?:ablaze )?floorp|(?:gnu )?icecat|zen (?:browser|twilight)|falkon"
    r"|qutebrowser|yandex(?: browser)?|internet explorer"
)
BROWSER_NAME = re.compile(rf"\b(?:{_BROWSER_NAMES})\b")
_BROWSER_APPS = re.compile(
    r".*(firefox|chrom(e|ium)|browser|vivaldi|librewolf|waterfox|floorp|msedge|microsoftedge).*"
    r"|brave.*|opera(gx|stable)?|safari|edge|edgemac|arc|zen|epiphany|falkon|navigator|iexplore"
    r"|crx.*"  # an extension's pop-up window in Chromium
)


def _any_of(marks: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))


# Words that only a browser's private mode uses, and words that mean it only in the right place.
# Those spelt out here are of other browsers, or of versions that `private_marks` never saw.
_PRIVATE_MODE = re.compile(
    _any_of([*private_marks.FIREFOX, *(mark for mark in private_marks.CHROMIUM if " " in mark)])
    + r"|private (?:window|mode|with tor)|inprivate|inc[oó]gnito|inkognit[oó]\w*|инкогнито"
    r"|privates (?:surfen|fenster)|navegacio privada|navegação an[oóô]nima|przeglądanie prywatne"
    r"|navigazione in incognito|modo (?:an[oóô]nimo|inc[oó]gnito)|ιδιωτικη περιηγηση"
    r"|приватный режим|プライベート ブラウジング|シークレット(?:モード)?|隱私瀏覽|无痕(?:模式)?"
    r"|無痕(?:模式|式視窗)?"
)
_PRIVATE_WORD = re.compile(
    r"privat[eo]?|privée?|privad[ao]|prywatne|an[oóô]nim[ao]|anonymní|gizli|"
    + _any_of(mark for mark in private_marks.CHROMIUM if " " not in mark)
)

# Where a mark must stand. The long lists above are compiled only once, as these patterns see a
# title with `_MODE` in place of each mark. No clean title holds that character.
_MODE = "\0"
_DASH = "[-‐‒–—―−]"
_BRACKETED = rf"[(\[]{_MODE}[)\]]"
_UNMISTAKABLE_END = re.compile(rf"(?:{_BRACKETED}|{_DASH} {_MODE})$")
_PLACED_BY_BROWSER = re.compile(
    rf"(?:^|, | {_DASH}){_MODE}$|(?:{_BRACKETED}|{_DASH} {_MODE}) {_DASH} (?:{_BROWSER_NAMES})$"
)
_LAST_BRACKETS = re.compile(r"[(\[]([^(\[]+)[)\]]$")
_MARK_WITHIN = re.compile(rf"\[inprivate\]|\[private mode\]|{_DASH} inprivate {_DASH}")
# Edge's translations are not public. Those seen keep "[InPrivate]", and vary the separator.
_EDGE_BRACKETS = re.compile(rf"(?:{_DASH}|:) \[([^][]+)\] ?(?:{_DASH}|:) microsoft edge$")
# An ordinary window's title ends with this name, so words after it are a mark that we never saw.
_AFTER_FIREFOX = re.compile(r" — mozilla firefox(?: \(?|-)[^\d—|]+$")

_OTHER_START_PAGES = re.compile(
    r"new (?:inprivate|private) tab|neuer (?:inkognito-|inprivate-?)tab|nouvel onglet inprivate"
    r"|nuova scheda in incognito|новая вкладка в режиме инкогнито|新的无痕标签页"
)
_START_PAGE_WRAPPING = re.compile(rf"^„(.*)“$|^(.*): (?:{_BROWSER_NAMES})$")  # Lithuanian, Catalan

_SEPARATOR = re.compile(rf" (?:{_DASH}|[|·•:]){{1,2}} ")
_VAULT_PAGE = re.compile(
    r"(?:extension: \()?"
    r"(?:1password|bitwarden|vaultwarden|(?:my )?lastpass|dashlane|nordpass|proton pass|passbolt"
    r"|keeper®?|keeweb|keepassxc(?:-browser)?|roboform|enpass|psono|zoho vault|icloud passwords)"
    r"(?::? (?:free )?(?:web|vault|app|password manager|extension))*\)?"
    r"|(?:google |microsoft )?password manager|(?:logins & )?passwords|about:logins.*"
    r"|(?:chrome|edge|brave)://(?:password-manager|(?:settings|wallet)/passwords).*"
)
_CREDENTIAL_PROMPT = re.compile(
    r"(?:authentication|authori[sz]ation|password|passphrase) (?:is )?required"
    r"|authenticate|windows security|user account control|unlock (?:login )?keyring"
    r"|enter (?:your |the )?(?:master |primary )?(?:password|passphrase|pin)(?: for .*)?"
    r"|\[sudo\] password for .*"
)


def is_sensitive(app: str, title: str) -> bool:
    """Whether this is a password manager, a credential prompt or a private browser window."""
    if _keeps_secrets(app):
        return True
    names = app_names(app)
    title = fold(title.replace("\u2024 ", " — "))  # Armenian's separator would fold to a full stop
    *page, last = _SEPARATOR.split(title)
    if _CREDENTIAL_PROMPT.fullmatch(title) or (page and last == "tor browser"):
        return True
    marked = _PRIVATE_MODE.sub(_MODE, title)
    names_browser = BROWSER_NAME.search(last) is not None
    if names_browser and _is_browser_with_mark(last):
        return True
    if _UNMISTAKABLE_END.search(marked) or (page and _is_app_with_mark(marked, names)):
        return True
    if not (page and names_browser) and not is_browser(app):
        # Perhaps a browser that we do not know, which may put its name after the mark.
        return (
            bool(page)
            and app_key(last) in names
            and bool(_UNMISTAKABLE_END.search(_PRIVATE_MODE.sub(_MODE, " - ".join(page))))
        ) or _has_edge_mark(title)
    return bool(
        _PLACED_BY_BROWSER.search(marked)
        or _MARK_WITHIN.search(title)
        or _has_edge_mark(title)
        or ((end := _LAST_BRACKETS.search(title)) and _PRIVATE_WORD.fullmatch(end[1]))
        or (page and names_browser and title.startswith(private_marks.FIREFOX_OPENINGS))
        or (any("firefox" in name for name in names) and _AFTER_FIREFOX.search(title))
        or (page and _CREDENTIAL_PROMPT.fullmatch(page[0]))
        or any(_VAULT_PAGE.fullmatch(part) for part in (*page, last))
    )


def is_private_start_page(app: str, title: str) -> bool:
    """The page on which Chrome opens an incognito window: the only mark that it ever shows."""
    if not is_browser(app):
        return False
    page = _START_PAGE_WRAPPING.sub(r"\1\2", _SEPARATOR.split(fold(title))[0]).strip()
    return page in private_marks.CHROMIUM_START_PAGES or bool(_OTHER_START_PAGES.fullmatch(page))


@lru_cache(maxsize=128)
def is_browser(app: str) -> bool:
    return any(_BROWSER_APPS.fullmatch(name) for name in app_names(app))


@lru_cache(maxsize=128)
def _keeps_secrets(app: str) -> bool:
    return any(_SECRET_APPS.fullmatch(name) for name in app_names(app))


def _is_browser_with_mark(part: str) -> bool:
    """True of "mozilla firefox private browsing" and "navegación privada de mozilla firefox"."""
    rest = BROWSER_NAME.sub("", part)
    unmarked = _PRIVATE_WORD.sub("", _PRIVATE_MODE.sub("", rest))
    return unmarked != rest and len(_letters(unmarked)) <= len("de")


def _is_app_with_mark(marked: str, names: frozenset[str]) -> bool:
    """The same for a fork that we do not know, which signs with the name of its app."""
    if _MODE not in marked or _MODE not in (last := _SEPARATOR.split(marked)[-1]):
        return False
    signature = _letters(last)
    return len(signature) > len("de") and any(
        name.startswith(signature) or name.endswith(signature) for name in map(_letters, names)
    )


def _has_edge_mark(title: str) -> bool:
    """In that place, a word that we cannot read is more likely a mark than the end of a page."""
    found = _EDGE_BRACKETS.search(title) if title.endswith("edge") else None
    return found is not None and bool(
        not found[1].isascii() or _PRIVATE_MODE.search(found[1]) or _PRIVATE_WORD.search(found[1])
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
