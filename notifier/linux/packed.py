"""Bodies of D-Bus messages that are put together from pieces which were serialised earlier."""

from collections.abc import Iterator
from contextlib import contextmanager

from jeepney import Endianness, Message
from jeepney.low_level import parse_signature

WORD, STRUCT = 4, 8  # alignments


def pack(signature: str, value: object) -> bytes:
    """A struct's bytes are the same wherever it stands, since nothing has a wider alignment."""
    return bytes(parse_signature(list(signature)).serialise(value, 0, Endianness.little))


class Body(bytearray):
    def add(self, piece: bytes, alignment: int) -> None:
        self.extend(bytes(-len(self) % alignment) + piece)

    @contextmanager
    def array(self, alignment: int) -> Iterator[None]:
        """Of what is added within. `alignment` is that of its elements."""
        self.add(bytes(WORD), WORD)
        length = slice(len(self) - WORD, len(self))
        self.add(b"", alignment)
        start = len(self)
        yield
        self[length] = (len(self) - start).to_bytes(WORD, "little")


class PackedMessage(Message):  # type: ignore[misc]
    """Its body is a `Body`."""

    def serialise(self, serial: int | None = None, fds: object = None) -> bytes:
        self.header.body_length = len(self.body)
        whole = Body(self.header.serialise(serial))
        whole.add(self.body, STRUCT)
        return bytes(whole)
