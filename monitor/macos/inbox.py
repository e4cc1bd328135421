"""Carries news from the system's callbacks, which must not block, to a source's own thread."""

from collections import deque
from typing import Generic, TypeVar

from monitor.shared.wakeup import Wakeup

News = TypeVar("News")


class Inbox(Wakeup, Generic[News]):
    def __init__(self) -> None:
        super().__init__()
        self._news: deque[News] = deque()

    def put(self, news: News) -> None:
        self._news.append(news)
        self.set()

    def take(self, wakeup: Wakeup, timeout: float | None = None) -> list[News]:
        """Wait for news, the wakeup or the timeout."""
        wakeup.wait(self, timeout=timeout)
        self.clear()
        return [self._news.popleft() for _ in range(len(self._news))]
