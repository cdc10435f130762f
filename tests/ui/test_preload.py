from importlib import import_module

from explorer.ui import preload
from tests.assignment import lesson_of
from tests.ui.driver import wait_for


def test_modules_are_imported_in_order_but_not_during_a_gesture(user, monkeypatch):
    imported = []
    monkeypatch.setattr(
        preload, "import_module", lambda name: imported.append(import_module(name).__name__)
    )
    session = user.session
    preloader = preload.Preloader(session)
    session.preview(session.scene.with_settings({"degree": 2}))
    wait_for(lambda: session.report_is_current)
    preloader.timeout.emit()
    assert imported == []
    session.commit()
    wait_for(lambda: not preloader.isActive())
    assert imported == list(preload.MODULES)


def test_the_next_steps_formulas_are_typeset_before_it_is_shown(user, monkeypatch):
    typeset = []
    monkeypatch.setattr(preload, "typeset_if_valid", typeset.append)
    second = {"caption": "$b$", "derivation": ["$c$"], "formula": ["d"]}
    user.session.load(lesson_of({"caption": "$a$", "formula": []}, second, {"caption": "$e$"}))
    wait_for(lambda: not user.window.preloader.isActive())
    assert set(typeset) == set("abcd")
