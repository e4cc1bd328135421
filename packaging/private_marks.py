"""Writes monitor/private_marks.py from the browsers' own translations, as Debian packages them.

python3 packaging/private_marks.py   on Debian, after `apt-get update`; it installs nothing

It reads every version that apt offers. Marks are only ever added, since people run old browsers
too. Run it when tests/release/test_private_windows.py finds a title that is not recognised.
"""

import json
import re
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from monitor import private_marks  # noqa: E402
from monitor.text import fold  # noqa: E402

HEADER = '''\
"""What browsers call a private window, in every language that they ship, as `names.fold` has it.

Written by packaging/private_marks.py: run that, and do not edit this. The words are the work of
Mozilla's localisers (Firefox's language packs, MPL 2.0) and of the Chromium Authors (BSD 3-Clause).
"""
'''
MEANINGS = {
    "FIREFOX": "After the page's title, with or without the browser's name",
    "FIREFOX_OPENINGS": "Before the page's title",
    "CHROMIUM": "In brackets, at the end of the title that accessibility interfaces are given",
    "CHROMIUM_START_PAGES": "The page on which an incognito window opens",
}
PAGE = "{ $content-title }"

# A message or an attribute of one, with the lines that continue it.
_FLUENT_ENTRY = re.compile(r"^(?: +\.)?([\w-]+) =(.*(?:\n +[^ .].*)*)", re.MULTILINE)
_PRIVATE_TITLE = re.compile(r"(?:browser-main|data(?:-content)?-title)-private[\w-]*")
_INNERMOST_CHOICE = re.compile(r"\{[^{}\n]*->\n((?:[^{}]|\{[^{}\n]*\})*)\}")
_VARIANT = re.compile(r"^ *\*?\[[\w-]+\]", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|\$1")
_PUNCTUATION = ' -‐–—.:()«»„“"'


def unpack_translations(folder: Path) -> list[Path]:
    """A folder for each version of each browser, with the files of its language packages."""
    names = _output("apt-cache", "pkgnames", "firefox-esr-l10n-").split()
    offers = _output("apt-cache", "madison", *names, "chromium-l10n").splitlines()
    wanted = {"=".join(offer.replace("|", " ").split()[:2]) for offer in offers}
    if not names or not wanted:
        raise SystemExit("apt knows no language packs of Firefox: run `apt-get update` on Debian.")
    subprocess.run(["apt-get", "download", "-qq", *sorted(wanted)], cwd=folder, check=True)
    for package in folder.glob("*.deb"):
        subprocess.run(["dpkg-deb", "-x", package, folder / package.name.split("_")[1]], check=True)
    return sorted(path for path in folder.iterdir() if path.is_dir())


def firefox_files(version: Path, name: str) -> Iterator[tuple[str, str]]:
    """Each language, and the text of its file whose path ends in `name`."""
    for path in sorted(version.rglob("langpack-*.xpi")):
        language = path.name.removeprefix("langpack-").partition("@")[0]
        with zipfile.ZipFile(path) as pack:
            for member in pack.namelist():
                if member.endswith(name):
                    yield language, pack.read(member).decode()


def chromium_strings(version: Path, name: str) -> Iterator[tuple[str, str]]:
    """Each language, and its string of that name."""
    for pak in sorted(version.rglob("locales/*.pak")):
        entry = re.search(rf"^{name},(\d+),", Path(f"{pak}.info").read_text(), re.MULTILINE)
        if entry and (text := _pak_string(pak.read_bytes(), int(entry[1]))):
            yield pak.stem, text


def _pak_string(pak: bytes, number: int) -> str:
    """After the header come each string's number and offset, then numbers that share a string."""
    version, _, count, alias_count = struct.unpack_from("<IIHH", pak)
    if version != 5:
        raise SystemExit(f"Chromium's .pak files now have format {version}; this reads only 5.")
    aliases_at = 12 + 6 * (count + 1)
    entries = list(struct.iter_unpack("<HI", pak[12:aliases_at]))
    places = {each: place for place, (each, _) in enumerate(entries[:-1])}
    places.update(struct.iter_unpack("<HH", pak[aliases_at : aliases_at + 4 * alias_count]))
    if (place := places.get(number)) is None:
        return ""
    return pak[entries[place][1] : entries[place + 1][1]].decode()


def _variants(pattern: str) -> set[str]:
    """Every text that a Fluent pattern can give, whatever the platform or the grammar."""
    if not (choice := _INNERMOST_CHOICE.search(pattern)):
        return {pattern.strip()}
    return {
        text
        for variant in _VARIANT.split(choice[1])[1:]
        for text in _variants(pattern[: choice.start()] + variant.strip() + pattern[choice.end() :])
    }


def _words(template: str) -> set[str]:
    """What is left without the names of the page, the profile and the browser."""
    return {fold(piece).strip(_PUNCTUATION) for piece in _PLACEHOLDER.split(template)} - {""}


def marks_in(version: Path) -> Iterator[tuple[str, set[str]]]:
    for _, text in firefox_files(version, "/browser/browser.ftl"):
        for name, pattern in _FLUENT_ENTRY.findall(text):
            for title in _variants(pattern) if _PRIVATE_TITLE.fullmatch(name) else ():
                opening, _, rest = title.rpartition(PAGE)
                yield "FIREFOX_OPENINGS", _words(opening)
                yield "FIREFOX", _words(rest)
    for _, title in chromium_strings(version, "IDS_ACCESSIBLE_INCOGNITO_WINDOW_TITLE_FORMAT"):
        yield "CHROMIUM", _words(title)
    for _, title in chromium_strings(version, "IDS_NEW_INCOGNITO_TAB_TITLE"):
        yield "CHROMIUM_START_PAGES", {fold(title)}


def _assignment(name: str, marks: Iterable[str]) -> str:
    lines = "".join(f"    {json.dumps(mark, ensure_ascii=False)},\n" for mark in sorted(marks))
    return f"\n# {MEANINGS[name]}\n{name} = (\n{lines})\n"


def _output(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> None:
    marks = {name: set(getattr(private_marks, name, ())) for name in MEANINGS}
    with tempfile.TemporaryDirectory() as folder:
        for version in unpack_translations(Path(folder)):
            for name, found in marks_in(version):
                marks[name] |= found
    text = HEADER + "".join(_assignment(name, found) for name, found in marks.items())
    Path(private_marks.__file__).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
