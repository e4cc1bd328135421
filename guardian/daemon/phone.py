"""The push channel of a running instance. Nothing waits for it."""

import logging
import threading
from collections import deque
from collections.abc import Callable

from guardian.engine.delivery.compose import listed
from guardian.engine.delivery.notification import Notification
from guardian.errors import Refusal
from guardian.integrations.push.sending import PhoneMessage, phone_message, send
from guardian.settings.schema import Settings
from guardian.system.home import Home

log = logging.getLogger(__name__)


class Phone:
    """One child at a time. What comes meanwhile follows as one message."""

    def __init__(self, home: Home, settings: Callable[[], Settings]) -> None:
        self._home, self._settings = home, settings
        self._waiting: deque[PhoneMessage] = deque()
        self._sending = threading.Lock()

    def ring(self, notification: Notification) -> None:
        if self._settings().push.urls and (message := phone_message(notification)):
            self._waiting.append(message)
            threading.Thread(target=self._send_waiting, name="phone", daemon=True).start()

    def _send_waiting(self) -> None:
        with self._sending:
            messages = [self._waiting.popleft() for _ in range(len(self._waiting))]
            urls = self._settings().push.urls
            if not (messages and urls):
                return
            body = "\n".join(listed([each.body for each in messages], most=10))
            try:
                problems = send(self._home, urls, PhoneMessage(messages[0].title, body))
            except Refusal as refusal:
                log.warning("How a push went was not saved: %s", refusal)
                return
        for number, problem in enumerate(problems, 1):
            if problem:
                log.warning("Push service %d: %s", number, problem)
