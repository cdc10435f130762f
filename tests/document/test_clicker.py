from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from explorer.core.points import Points
from explorer.document.clicker import at_stop, next_stop, previous_stop, stops_of
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Reveal, Step
from explorer.document.scene import Scene

RUN = Scene(Points.of([(1, 2), (2, 3)]), "descent").with_settings({"step": 0.02})
WAITING = RUN.with_view(playhead=0)
FASTER = WAITING.with_settings({"step": 0.1})


def stops(*steps):
    return stops_of(Lesson("T", steps), 0)


def test_the_order_is_walk_lines_answer_and_the_answers_walk():
    step = Step(WAITING, play=2, derivation=("a", "b"), reveal=Reveal(WAITING, play=(5, 9)))
    assert stops(step) == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2), (3, 5), (3, 9)]


def test_an_answer_starts_the_run_again_only_if_it_walks_another():
    assert stops(Step(WAITING, play=(4,), reveal=Reveal(FASTER)))[-1] == (1, 4)
    assert stops(Step(WAITING, play=(4,), reveal=Reveal(FASTER, play=(6,))))[2:] == [(1, 0), (1, 6)]


def test_a_waiting_run_is_played_last_unless_the_next_step_takes_it_up():
    asked = Step(WAITING, answer="Yes.")
    assert stops(asked, Step(FASTER)) == [(0, 0), (1, 0), (1, None)]
    assert stops(asked, Step(WAITING, play=3)) == [(0, 0), (1, 0)]
    assert stops(Step(RUN)) == [(0, None)]


def test_stops_beyond_a_shortened_run_take_no_press():
    document = Document(
        WAITING.with_view(playhead=2), Lesson("T", (Step(WAITING, play=5, answer="Yes."),))
    )
    assert next_stop(document, last_step=8) == (0, 3)
    assert next_stop(document, last_step=2) == (1, 5)


def test_a_scrubbed_playhead_joins_the_walk_at_the_nearest_stop():
    document = Document(RUN.with_view(playhead=7), Lesson("T", (Step(WAITING, play=(2, 20)),)))
    assert (previous_stop(document), next_stop(document)) == ((0, 2), (0, 20))


walks = st.integers(0, 3) | st.sets(st.integers(1, 9), max_size=3).map(lambda s: tuple(sorted(s)))
scenes = st.builds(
    lambda scene, playhead: scene.with_view(playhead=playhead),
    st.sampled_from([RUN, FASTER]),
    st.sampled_from([None, 0, 2]),
)
steps = st.builds(
    Step,
    scenes,
    answer=st.sampled_from(["", "Yes."]),
    play=walks,
    derivation=st.sampled_from([(), ("a", "b")]),
    reveal=st.none() | st.builds(Reveal, scenes, play=walks),
)


@given(steps)
def test_going_back_retraces_going_forward(step):
    lesson = Lesson("T", (step,))
    document = at_stop(Document(step.scene, lesson), 0, stops_of(lesson, 0)[0])
    path = []
    while stop := next_stop(document):
        path.append(document)
        document = at_stop(document, 0, stop)
        assert document != path[-1]
    assert document.reveals == step.reveal_count
    assert len(path) + 1 == len(stops_of(lesson, 0))
    while stop := previous_stop(document):
        document = at_stop(document, 0, stop)
        assert document == replace(path.pop(), carried=None)
    assert not path
