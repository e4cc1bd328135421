"""The menus of the timeline's lanes."""

import time
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QWidget

from guardian.analysis.statistics.timeline import load_lanes
from guardian.app.figures import Day
from guardian.engine.tasks.records import Stay
from guardian.gui.look.controls import Button
from guardian.gui.today.corrections import Corrector
from guardian.gui.today.timeline import Timeline
from guardian.store.activity import add_records
from guardian.store.database import open_database
from tests.rig.desk import ZONE


@pytest.mark.parametrize("by", ["click", "right click"])
def test_a_task_among_the_others_is_merged_from_their_lane(qt, home, backend, settle, by):
    now, names = time.time(), ["a.md", "b.md", "c.md", "d.md", "e.md", "R&D.md"]
    stays = [
        Stay(now - 900 + 100 * n, now - 810 + 90 * n, "kate", f"{name} — Kate", name, name, "work")
        for n, name in enumerate(names)
    ]
    with closing(open_database(home)[0]) as connection:
        add_records(connection, stays)
        day = Day(now, ZONE, [], load_lanes(connection, now - 900, now, {}), None)
    parent, said = QWidget(), []
    corrector = Corrector(parent, backend, lambda result, undo: said.append(result.message))
    timeline = Timeline(corrector)
    corrector.show_day(day)
    timeline.show_day(day)
    timeline.layout().activate()
    spot = QPoint(20, timeline.findChildren(Button)[-1].geometry().center().y())
    if by == "click":
        QTest.mouseClick(timeline, Qt.MouseButton.LeftButton, pos=spot)
    else:
        qt.sendEvent(timeline, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, spot))
    menus = {menu.title(): menu for menu in timeline.findChildren(QMenu)}
    assert "R&&D.md (40 s)" in menus
    menus["Merge into"].actions()[0].trigger()
    menus[""].close()
    settle()
    assert said == ["Merged R&D.md into a.md."]
