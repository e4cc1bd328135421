from guardian.app.history import History, Imported, Totals
from guardian.gui.look.text import Label
from guardian.gui.look.toast import Toast
from guardian.gui.settings.your_data import YourData


def test_progress_is_shown_but_covers_no_later_message(backend, settle, monkeypatch):
    def in_child(_history, _path, progress):
        progress("Learning", 0.4)
        return Imported(Totals(0, 0, 0), ["Learned."], [])

    monkeypatch.setattr(History, "take_in_apart", in_child)
    toast, shown = Toast(), []
    page, words = YourData(backend, toast, lambda: None), toast.findChild(Label)
    page._advanced.connect(lambda: shown.append(words.text()))
    page._import_history("export.json")
    settle()
    page._advanced.emit("Saving", 0.9)
    assert shown == ["Importing… A long history can take a few minutes. Learning: 40%", "Learned."]
    toast.hide()
