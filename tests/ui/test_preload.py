from importlib import import_module

from explorer.ui import preload
from tests.ui.driver import wait_for


def test_modules_are_imported_in_order_but_not_during_a_gesture(user, monkeypatch):
    imported = []
    monkeypatch.setattr(
        preload, "import_module", lambda name: imported.append(import_module(name).__name__)
    )
    session = user.session
    wait_for(lambda: session.report_is_current)
    preloader = preload.Preloader(session)
    session.preview(session.scene.with_settings({"degree": 2}))
    wait_for(lambda: session.report_is_current)
    preloader.timeout.emit()
    assert imported == []
    session.commit()
    preloader.start(0)
    wait_for(lambda: not preloader.isActive())
    assert imported == list(preload.MODULES)
