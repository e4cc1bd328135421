"""Work that the program saw earlier, put into a home by the real engine."""

import time
from contextlib import closing

from guardian.app.session import Session
from guardian.settings.file import load_settings
from monitor.events import Away, Back, Focus, Input


def leave_unfinished(home, app, title):
    """Ten minutes of typing an hour ago, left for a chat. Returns the task's id."""
    start = time.time() - 3600
    with closing(Session(home, load_settings(home.config), start, running=True)) as session:
        engine = session.engine
        engine.observe(Back(start))
        engine.observe(Focus(start, app, title, "editor"))
        for second in range(10, 601, 10):
            engine.observe(Input(start + second, 20, 0))
        engine.observe(Focus(start + 600, "Slack", "(1) general - Slack", "chat"))
        engine.advance(start + 700)
        engine.observe(Away(start + 720, "lock"))
        session.save(start + 720)
        (task,) = engine.tracker.suspended(start + 720)
        return task.id
