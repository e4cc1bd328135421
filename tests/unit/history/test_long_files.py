"""Reading in pieces gives what reading at once would."""

import json
import os
import pickle
import zlib
from datetime import UTC
from operator import itemgetter
from pathlib import Path
from random import Random

import pytest

from guardian.analysis.history.recording import open_recording
from guardian.errors import Refusal
from guardian.system import spool
from guardian.system.exported_files import encoding_of, text_in_pieces
from guardian.system.json_stream import JsonStream
from guardian.system.spool import Sorted, Spool
from tests.rig.recordings import days, read_whole, tockler_export
from tests.rig.systems import full_disk, on_unix


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(spool, "BLOCK", 10)
    monkeypatch.setattr(spool, "RUN", 10)
    monkeypatch.setattr(spool, "IN_MEMORY", 1)


def cut(whole, size):
    return [whole[at : at + size] for at in range(0, len(whole), size)]


@pytest.mark.parametrize("length", [0, 9, 10, 100, 345])
def test_a_spool_is_a_list_and_sorts_like_one(small_blocks, length):
    chance = Random(length)
    items = [(chance.randrange(9), number) for number in range(length)]
    kept = Spool(items)
    assert (list(kept), list(reversed(kept)), len(kept)) == (items, items[::-1], length)
    assert list(Sorted(items, itemgetter(0))) == sorted(items, key=itemgetter(0))


def test_what_a_spool_writes_has_no_name_and_cannot_be_read_without_it(small_blocks):
    titles = ["Hedgehog rash"] * 10
    one, other = Spool(titles), Spool(titles)
    written = [each._file.seek(0) or each._file.read() for each in (one, other)]
    assert len({*written, zlib.compress(pickle.dumps(titles), 1)}) == 3
    assert b"edgehog" not in written[0]
    assert os.name == "nt" or os.fstat(one._file.fileno()).st_nlink == 0


def test_a_full_disk_is_refused_with_the_remedy(small_blocks):
    kept = Spool(range(10))
    with full_disk(), pytest.raises(Refusal, match="free some disk space, or set TMPDIR"):
        kept.extend(range(10))


def walk(stream):
    if stream.next_mark() == "{":
        return {name: walk(stream) for name in stream.names()}
    return list(stream.values()) if stream.next_mark() == "[" else stream.value()


def read_json(text, size):
    stream = JsonStream(cut(text, size))
    value = walk(stream)
    stream.finish()
    return value


JSON = (
    '{"n": -12.5e+10, "none": [ ], "b": {"events":\n [true , 100, "half \\ud83d, a\ttab",\n'
    '  {"title": "\\ud83d\\ude00 and a title that is longer than a piece"}]}}'
)


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_json_reads_the_same_wherever_it_is_cut_into_pieces(size):
    assert read_json(JSON, size) == json.loads(JSON, strict=False)


def test_broken_json_is_refused_at_its_line_and_column():
    shortened = [JSON[:end] for end in range(1, len(JSON))]
    for text in [*shortened, JSON + " x", JSON.replace(", ", " "), JSON.replace("true", "yes")]:
        with pytest.raises(json.JSONDecodeError) as whole:
            json.loads(text, strict=False)
        with pytest.raises(Refusal) as streamed:
            read_json(text, 7)
        error = whole.value
        assert f"line {error.lineno}, column {error.colno}: {error.msg}" in str(streamed.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_letter_or_a_line_end_may_lie_across_two_pieces(encoding):
    raw = ("plain, at first\r\n" + "café €\r\n" * 9 + "\x1a").encode(encoding)
    text = "".join(text_in_pieces(cut(raw, 5), encoding_of(cut(raw, 5))))
    assert text == "plain, at first\n" + "café €\n" * 9


@on_unix
def test_an_export_may_come_through_a_pipe():
    text, (reading, writing) = tockler_export(*days(0)), os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write(text.encode())
    with os.fdopen(reading):
        steps = open_recording(Path(f"/dev/fd/{reading}"), UTC, None).steps
    assert list(steps) == read_whole(text, UTC).steps
