"""The hourly jobs. Each does something about once a day, and otherwise writes nothing."""

import logging
import threading
from datetime import date

from guardian.analysis.learning.evidence import claim_fitting
from guardian.app.retention import Limits, thin_out_copies, thin_out_store
from guardian.app.session import Session
from guardian.engine.wall_clock import wall_of
from guardian.errors import Refusal
from guardian.store.activity import has_old_stays
from guardian.store.backups import back_up
from guardian.store.faults import explained
from guardian.system.children import start_child
from guardian.system.home import Home

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, home: Home, session: Session) -> None:
        self._home, self._session = home, session
        self._cutoff: float | None = None

    def run(self, now: float) -> threading.Thread:
        """On the engine's thread. The copies are seen to on the one that it returns."""
        session, context = self._session, self._session.engine.context
        limits, thinned_out = Limits.at(context, now), False
        try:
            with explained():
                imported = has_old_stays(session.connection, limits.cutoff)
            if imported or limits.cutoff != self._cutoff:
                thin_out_store(session, limits, now)
                self._cutoff, thinned_out = limits.cutoff, True
            if claim_fitting(session.connection, now):
                start_child("learn")
        except Refusal as refusal:
            log.warning("Housekeeping is put off: %s", refusal)
        work = (wall_of(now, context.zone).date(), limits if thinned_out else None)
        thread = threading.Thread(target=self._see_to_copies, args=work, name="backup", daemon=True)
        thread.start()
        return thread

    def _see_to_copies(self, today: date, limits: Limits | None) -> None:
        try:
            back_up(self._home, today)
        except Refusal as refusal:
            log.warning("No backup was made: %s", refusal)
        try:
            if limits:
                thin_out_copies(self._home, self._session.catalog, limits)
        except Refusal as refusal:
            self._cutoff = None
            log.warning("The backups still hold old titles: %s", refusal)
