"""A user's model in the window."""

import os
from unittest import mock

import pytest
from PySide6.QtTest import QTest

from explorer.document.document import Document
from explorer.files import scenes
from explorer.labs import LABS, add_lab
from explorer.notebook.__main__ import CallerLink
from explorer.ui.panels import model_output
from explorer.worker.protocol import read_messages
from tests.notebook.models import Broken, Chatty, Crashing, Endless, Neighbours
from tests.notebook.opening import SIGNS, X, scene_of
from tests.ui.driver import LEFT, Driver, wait_for


@pytest.fixture
def show(qtbot, tmp_path):
    drivers = []

    def show(model):
        scene = scene_of(X, SIGNS, model=model)
        add_lab(type(scene.lab))
        drivers.append(user := Driver(tmp_path))
        user.session.load(Document(scene))
        return user, user.window.findChild(model_output.ModelOutput)

    with mock.patch.dict(LABS):
        yield show
        drivers[0].close()


def test_prints_are_shown_and_disturb_nothing(show):
    user, output = show(Chatty())
    user.settle()
    assert output.text.toPlainText() == "fitting 60"
    user.click(user.session.scene.bounds.corners[0] + 0.2)
    user.settle()
    assert output.text.toPlainText() == "fitting 61"
    assert user.value("accuracy") == 1
    assert user.session.points.xy[:60].tolist() == X.tolist()


def test_an_error_is_the_models_own_and_goes_when_it_is_mended(show):
    user, output = show(Broken())
    user.settle()
    assert output.isVisible()
    assert "ZeroDivisionError" in output.text.toPlainText()
    user.session.edit(user.session.scene.with_settings({"model_k": 3}))
    user.settle()
    assert not output.isVisible()
    assert user.session.report.status == "ok"


def test_a_crash_is_the_models_own(show):
    user, _ = show(Crashing())
    wait_for(lambda: user.session.report.message.startswith("Crashing ended its Python"))


def test_an_endless_model_can_be_stopped_and_overtaken(show, monkeypatch):
    monkeypatch.setattr(model_output, "_OVERTAKE_SECONDS", 2.0)
    user, output = show(Endless())
    wait_for(output.stop_button.isVisible)
    user.push(output.stop_button)
    user.settle()
    assert user.session.report.message == "Endless is stopped."
    QTest.mouseClick(user.canvas.status.offer_button, LEFT)
    wait_for(output.stop_button.isVisible)
    user.session.edit(user.session.scene.with_settings({"model_k": 3}))
    user.settle()
    assert user.session.report.status == "ok"
    assert not output.isVisible()


def test_the_autosave_has_the_points_and_the_tab_outlasts_opening_it(show):
    user, _ = show(Neighbours())
    user.settle()
    user.click(user.session.scene.bounds.corners[0] + 0.2)
    assert user.window.autosave.write()
    data = user.window.autosave.path.read_bytes()
    assert b"Neighbours" not in data
    user.session.load(scenes.decode(data))
    user.command("model")
    user.settle()
    assert (len(user.session.points), user.value("accuracy")) == (61, 1)


def test_the_caller_is_sent_each_finished_edit(show):
    user, _ = show(Neighbours())
    user.settle()
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as from_window, os.fdopen(write_end, "wb") as to_caller:
        with mock.patch.object(CallerLink, "_listen"):
            link = CallerLink(user.window, iter(()), to_caller)
        user.drag(X[0], X[0] + 0.1, X[0] + 0.3)
        states = read_messages(from_window)
        assert next(states).points.xy.tolist() == X.tolist()
        assert next(states).points.xy.tolist() == user.session.points.xy.tolist()
        assert user.session.points.xy.tolist() != X.tolist()
        user.window.disconnect(link)
        user.session.disconnect(link)
        link.finish()
