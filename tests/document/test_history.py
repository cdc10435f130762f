from hypothesis import given
from hypothesis import strategies as st

from explorer.core.points import Points
from explorer.document import history
from explorer.document.document import Document
from explorer.document.history import History
from explorer.document.scene import Scene


def with_points(count):
    return Document(Scene(Points.of([(x, 0) for x in range(count)])))


@given(st.lists(st.sampled_from(["preview", "commit", "cancel", "undo", "redo"]), max_size=30))
def test_it_behaves_as_a_row_of_states_with_a_cursor(actions):
    real, states, at, pending = History(with_points(0)), [0], 0, None
    for number, action in enumerate(actions, 1):
        if action == "preview":
            real.preview(with_points(pending := number))
        else:
            getattr(real, action)()
            if pending is not None and action != "cancel":
                states, at = [*states[: at + 1], pending], at + 1
            at = min(max(at + {"undo": -1, "redo": 1}.get(action, 0), 0), len(states) - 1)
            pending = None
        assert len(real.document.scene.points) == (pending or states[at])


def test_a_change_of_view_is_no_step_and_survives_undo():
    real = History(with_points(1))
    real.preview(Document(real.document.scene.with_view(playhead=3)))
    assert not real.commit()
    real.preview(Document(with_points(2).scene.with_view(playhead=5)))
    real.commit()
    real.undo()
    assert (len(real.document.scene.points), real.document.scene.view.playhead) == (1, 5)


def test_the_oldest_steps_go_when_they_hold_too_many_points(monkeypatch):
    monkeypatch.setattr(history, "_MAX_BYTES", 30 * 30)
    real = History(with_points(0))
    for count in range(1, 12):
        real.preview(with_points(count))
        real.commit()
    while real.can_undo:
        real.undo()
    assert len(real.document.scene.points) == 8
