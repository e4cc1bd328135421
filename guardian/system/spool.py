"""Lists and sorting for more items than should be in memory at once.

The items may be private titles. So their file has no name, which makes it go with the process
however that ends, and it is encrypted with a key that is only ever in memory.
"""

import heapq
import os
import pickle
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import shake_128
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Generic, TypeVar

from guardian.errors import Refusal

BLOCK = 500  # items that are packed together
RUN = 50  # blocks that are sorted together
IN_MEMORY = 2**18  # packed bytes; a short list needs no disk

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """It can be added to, and read any number of times. Plain tuples are by far the quickest."""

    def __init__(self, items: Iterable[Item] = (), block: int | None = None) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._key, self._block = os.urandom(32), block or BLOCK
        self._offsets = [0]  # where each block begins, and the last one ends
        self._rest: list[Item] = []
        self.extend(items)

    def append(self, item: Item) -> None:
        self._rest.append(item)
        if len(self._rest) == self._block:
            self._pack()

    def extend(self, items: Iterable[Item]) -> None:
        coming = iter(items)
        while True:
            self._rest += islice(coming, self._block - len(self._rest))
            if len(self._rest) < self._block:
                return
            self._pack()

    def __len__(self) -> int:
        return (len(self._offsets) - 1) * self._block + len(self._rest)

    def __iter__(self) -> Iterator[Item]:
        return self._items_in(range(len(self._offsets)))

    def __reversed__(self) -> Iterator[Item]:
        blocks = map(self._unpack, reversed(range(len(self._offsets))))
        return chain.from_iterable(map(reversed, blocks))

    def parts(self, blocks: int) -> list[Iterator[Item]]:
        """All of it, cut after every so many blocks."""
        numbers = range(len(self._offsets))
        return [self._items_in(numbers[first : first + blocks]) for first in numbers[::blocks]]

    def _items_in(self, blocks: range) -> Iterator[Item]:
        return chain.from_iterable(map(self._unpack, blocks))

    def _pack(self) -> None:
        offset = self._offsets[-1]
        packed = self._masked(zlib.compress(pickle.dumps(self._rest), 1), offset)
        try:
            self._file.seek(offset)
            self._file.write(packed)
            self._file.flush()
        except OSError as error:
            raise Refusal(
                f"Cannot write a temporary file ({error.strerror}): free some disk space, or set "
                "TMPDIR to a folder that has some."
            ) from error
        self._offsets.append(offset + len(packed))
        self._rest = []

    def _unpack(self, number: int) -> list[Item]:
        if number == len(self._offsets) - 1:
            return self._rest
        offset, end = self._offsets[number : number + 2]
        self._file.seek(offset)
        packed = self._masked(self._file.read(end - offset), offset)
        items: list[Item] = pickle.loads(zlib.decompress(packed))
        return items

    def _masked(self, data: bytes, offset: int) -> bytes:
        """Doing it twice undoes it. No offset is written twice, so no mask is used twice."""
        mask = shake_128(self._key + offset.to_bytes(8)).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


class Sorted(Generic[Item]):
    """As `sorted` gives them, so equal items keep their order. It too can be read again."""

    def __init__(self, items: Iterable[Item], key: Callable[[Item], Any] | None = None) -> None:
        self._runs, self._key = Spool[Item](), key
        coming = iter(items)
        while run := list(islice(coming, RUN * BLOCK)):
            run.sort(key=key)
            self._runs.extend(run)
            run.clear()  # before the next is read

    def __len__(self) -> int:
        return len(self._runs)

    def __iter__(self) -> Iterator[Item]:
        runs: list[Iterator[Any]] = self._runs.parts(RUN)
        return iter(heapq.merge(*runs, key=self._key))


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # on a full disk, closing tries the failed write again
        file.close()
