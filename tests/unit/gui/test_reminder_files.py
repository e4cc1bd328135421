from PySide6.QtWidgets import QApplication, QFileDialog, QPlainTextEdit

from guardian.gui.look.controls import Button
from guardian.gui.look.toast import Toast
from guardian.gui.reminders.files import ReminderFiles
from tests.rig.todos import table


def press(parent, words):
    next(each for each in parent.findChildren(Button) if each.text().startswith(words)).click()


def test_it_asks_for_the_order_and_for_room_and_lists_the_rest(backend, settle, tmp_path):
    path, toast, changes = tmp_path / "tasks.csv", Toast(), []
    path.write_text(table("task,Pay,,4,1,4/5/2040", "task,<b>Dig</b>,,4,1,soonish"))
    backend.api.change_settings({"reminders.max_active": 1})
    files = ReminderFiles(backend, toast)
    files.changed.connect(lambda: changes.append(backend.api.reminders()))
    files.take_in(str(path))
    settle()
    press(files, "Day first")
    settle()
    assert changes == []
    press(toast, "Raise it to 200")
    settle()
    assert f"{changes[0][0].due:%d %B}" == "04 May"
    press(files, "Copy")
    assert "Line 3 (#2 <b>Dig</b>)" in QApplication.clipboard().text()
    assert files.findChild(QPlainTextEdit).toPlainText() == QApplication.clipboard().text()
    press(files, "Close")
    press(toast, "Undo")
    settle()
    assert changes[-1] == []
    toast.hide()


def test_the_demo_exports_nothing(backend):
    backend.demo, toast = True, Toast()
    files = ReminderFiles(backend, toast)
    press(files, "Export")
    assert (files.findChild(QFileDialog), toast.isVisible()) == (None, True)
    toast.hide()
