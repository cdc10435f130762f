from dataclasses import fields, replace

import pytest

from explorer.core.points import Points
from explorer.document.asks import ChoiceAsk, Expected, NumberAsk, Option, PositionAsk, TextAsk
from explorer.document.captions import Case
from explorer.document.conditions import Condition
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Reveal, Step
from explorer.document.locks import Lock
from explorer.document.scene import Scene, Tie
from explorer.files import scenes
from explorer.lessons import course
from explorer.ui.teaching.editor.conditions import first_condition
from explorer.ui.teaching.editor.keys import Key
from tests.ui.driver import type_into

SET_BY_BUTTONS = {"scene", "reveal"}
ONLY_IN_A_STUDENTS_COPY = {"hidden_challenge"}


def load(author, *steps):
    author.session.load(Document(steps[0].scene, Lesson("T", steps)))


def set_eta(author, text):
    type_into(author.user.control("step").number_control.edit, text)
    author.settle()


def held_by_form(author):
    """The step that the fields would give if each were edited."""
    step = author.step
    form = author.form
    values = {name: field.value() for name, field in form.fields.items()}
    if step.reveal:
        shown = {name: field.value() for name, field in form.reveal_fields.items()}
        values["reveal"] = Reveal(step.reveal.scene, **shown)
    return Step(step.scene.with_ties(form.ties_field.value()), **values)


def test_the_editor_has_a_field_for_all_that_a_step_holds(author):
    names = {field.name for field in fields(Step)} - SET_BY_BUTTONS - ONLY_IN_A_STUDENTS_COPY
    assert set(author.fields) == names
    assert all(author.form.isAncestorOf(field) for field in author.fields.values())
    assert set(author.form.reveal_fields) == {field.name for field in fields(Reveal)} - {"scene"}


def test_its_fields_hold_every_step_of_the_course_unchanged(author):
    for entry in course().values():
        for step in entry.load().lesson.steps:
            load(author, step)
            assert held_by_form(author) == step, entry.name


@pytest.mark.parametrize(
    "ask",
    [
        NumberAsk(Expected("best[0]", 0.1)),
        ChoiceAsk((Option("a", right=True, feedback="b"), Option("c"))),
        TextAsk(),
        PositionAsk(y=Expected(-1 / 3, 1e-9)),
    ],
)
def test_editing_one_word_keeps_everything_else(author, ask):
    scene = author.step.scene
    texts = "gone != 2 * lost within 0.5", "loss = mean", "intercept != false", "word = odd"
    conditions = tuple(map(Condition.parse, texts))
    cases = (Case("no\xa0break\nsecond line", conditions), Case("else"))
    full = Step(
        scene.with_ties({"step": Tie("step_limit", 0.25)}),
        caption=cases,
        question="q",
        answer=cases,
        controls=("steps", "gone"),
        readouts=(),
        play=(1, 5),
        challenge=conditions,
        reveal=Reveal(scene.with_settings({"steps": 3}), (), ("best",), ("x",), 2),
        derivation=("one\nline", "two"),
        formula=("a", "b"),
        why=cases,
        notes="n",
        ask=ask,
        lock=Lock(points=True, settings="all", free=("steps",), lab=True),
    )
    load(author, full)
    assert held_by_form(author) == full
    author.write(author.fields["question"], "Other")
    saved = author.saved().steps[0]
    assert replace(saved, scene=full.scene, reveal=full.reveal) == replace(full, question="Other")
    assert replace(saved.reveal, scene=full.reveal.scene) == full.reveal
    assert [each.work for each in saved.scenes] == [each.work for each in full.scenes]


def test_controls_numbers_and_formula(author):
    controls = author.unfold("controls")
    author.choose(controls.mode_box, "My own")
    author.pick("step", controls.own_field.add_button)
    readouts = author.fields["readouts"]
    author.choose(readouts.mode_box, "My own")
    for key in ("step_limit", "best"):
        author.pick(key, readouts.own_field.add_button)
    formula = author.fields["formula"]
    author.choose(formula.mode_box, "My own")
    assert author.step.formula == author.session.scene.formula
    author.write(formula.own_field, "w^2\n\\oops")
    assert "cannot be typeset" in author.problems()
    author.choose(formula.mode_box, "None")
    assert author.problems() == ""
    step = author.saved().steps[0]
    assert (step.controls, step.readouts, step.formula) == (("step",), ("step_limit", "best"), ())
    author.choose(formula.mode_box, "My own")
    assert author.step.formula == ("w^2", r"\oops")


def test_a_walk_starts_at_the_beginning_and_the_clicker_takes_it(author):
    walk = author.unfold("play")
    author.choose(walk.mode_box, "Every step")
    assert (author.step.play, author.step.scene.view.playhead) == (3, 0)
    author.choose(walk.mode_box, "Stops")
    author.write(walk.stops_field, "5, 2 x")
    assert "whole numbers" in author.problems()
    assert author.step.play == (2, 5)
    author.write(walk.stops_field, "2, 5000")
    assert "The run ends" in author.problems()
    assert not author.editor.unstored_bar.isVisible()
    author.user.command("next")
    assert author.session.scene.view.playhead == 2


def test_a_tie_stores_its_value_and_is_undone_with_it(author):
    author.unfold("ties")
    ties = author.form.ties_field.ties
    author.pick("step", ties.add_button)
    author.write(ties.rows[0].factor_field, "0.5")
    assert not author.step.scene.ties
    author.pick("step_limit", ties.rows[0].key_box)
    author.settle()
    scene = author.saved().steps[0].scene
    assert (scene.tied, scene.lab.step) == ({"step": Tie("step_limit", 0.5)}, pytest.approx(0.1))
    assert not author.editor.unstored_bar.isVisible()
    author.user.command("undo")
    assert (author.step.scene.ties, author.session.scene.lab.step) == ({}, 0.05)


def test_unknown_keys_in_conditions_and_ties_are_flagged_even_when_folded(author):
    scene = author.step.scene.with_ties({"step": Tie("limit")})
    load(author, Step(scene, challenge=(Condition.parse("los < 1"),)))
    author.settle()
    for name in ("ties", "challenge"):
        assert "⚠" in author.form.sections[name,].mark_label.text()
        author.unfold(name)
    assert "no “los”" in author.problems()
    assert "no “limit”" in author.problems()


def test_an_answer_gets_a_scene_that_follows_its_step(author):
    user = author.user
    editor = author.editor
    set_eta(author, "0.1")
    user.push(editor.answer_button)
    assert author.session.revealed
    author.unfold("reveal")
    author.choose(author.form.reveal_fields["readouts"].mode_box, "None")
    author.write(author.unfold("derivation"), "a\nb")
    assert author.session.revealed
    set_eta(author, "0.15")
    user.push(editor.update_button)
    user.push(author.form.answer_scene.show_button)
    assert author.session.scene.lab.step == 0.05
    user.command("jitter")
    user.push(editor.update_button)
    step = author.saved().steps[0]
    assert [scene.lab.step for scene in step.scenes] == [0.05, 0.15]
    assert step.reveal.scene.points == author.session.points
    assert step.reveal.readouts == ()
    user.push(author.form.answer_scene.show_button)
    user.push(author.form.answer_scene.remove_button)
    assert (author.step.reveal, author.session.scene.lab.step) == (None, 0.05)


def test_each_kind_of_question(author):
    ask = author.unfold("ask")
    author.choose(ask.kind_box, "A number")
    assert "under Question" in author.problems()
    author.choose(ask.number_field.source_box, "A number of the fit")
    author.pick("step_limit", ask.number_field.key_box)
    assert author.step.ask == NumberAsk(Expected("step_limit", 0.004))
    author.write(ask.number_field.within_field, "-1")
    assert "negative" in author.problems()
    author.write(ask.number_field.within_field, "0,01")

    author.choose(ask.kind_box, "A choice")
    first, second = ask.options.rows
    author.write(first.text_field, "Up")
    author.write(second.text_field, "Down")
    author.write(second.feedback_field, "Yes")
    author.user.push(second.right_box)
    choice = ChoiceAsk((Option("Up"), Option("Down", right=True, feedback="Yes")))
    assert author.saved().steps[0].ask == choice

    author.choose(ask.kind_box, "A place")
    author.choose(ask.y_field.source_box, "A fixed")
    author.write(ask.y_field.number_field, "4.8")
    author.write(ask.y_field.within_field, "0.5")
    assert author.saved().steps[0].ask == PositionAsk(y=Expected(4.8, 0.5))
    author.choose(ask.kind_box, "A choice")
    assert author.step.ask == choice
    author.choose(ask.kind_box, "A number")
    assert author.step.ask == NumberAsk(Expected("step_limit", 0.01))


def test_a_challenge_says_when_it_starts_out_solved(author):
    challenge = author.unfold("challenge")
    author.pick("points_added", challenge.add_button)
    assert "starts out solved" in author.problems()
    assert challenge.rows[0].mark_label.text() == "✓"
    author.pick("step", challenge.add_button)
    author.choose(challenge.rows[1].compare_box, ">")
    assert author.problems() == ""
    goals = Condition.parse("points_added <= 0"), Condition.parse("step > 0.05")
    assert author.saved().steps[0].challenge == goals
    assert author.step.lock == Lock(lab=True)  # a limit on the points means that they may change


def test_a_new_challenge_locks_the_points_until_the_author_says_otherwise(author):
    challenge = author.unfold("challenge")
    author.pick("loss", challenge.add_button)
    assert author.step.lock == Lock(points=True, lab=True)
    lock = author.unfold("lock")
    author.user.push(lock.points_box)
    author.user.push(lock.lab_box)
    author.pick("step", challenge.add_button)
    assert author.step.lock == Lock()


def test_a_lock_holds_for_everyone_but_the_author(author):
    user = author.user
    lock = author.unfold("lock")
    user.push(lock.points_box)
    author.choose(lock.mode_box, "All")
    author.pick("steps", lock.names.add_button)
    assert author.saved().steps[0].lock == Lock(points=True, settings="all", free=("steps",))
    user.command("jitter")
    set_eta(author, "0.1")
    user.push(author.editor.update_button)
    points = author.step.scene.points
    assert (author.step.scene.lab.step, points) == (0.1, user.session.points)
    user.command("editor")
    user.command("jitter")
    assert user.session.points == points


def test_every_section_fits_a_small_screen(author):
    window = author.user.window
    window.resize(1016, 728)
    scene = author.step.scene
    cases = (Case("long" * 99, (Condition("long" * 40, "=", 1e-300, of="step_limit"),)),)
    ask = PositionAsk(Expected("step_limit"), Expected(1))
    step = Step(scene, cases, derivation=("$x$",), challenge=cases[0].when, reveal=Reveal(scene))
    load(author, replace(step, ask=ask, controls=("step",), play=2, lock=Lock(settings="all")))
    for section in author.form.sections.values():
        section.toggle()
    author.user.command("jitter")
    author.settle()
    assert (window.width(), window.height()) == (1016, 728)
    assert author.form.widget().width() <= author.form.viewport().width()


def test_a_condition_can_test_one_weight_of_a_setting(author):
    load(author, Step(author.step.scene.with_settings({"start": [0.5]})))
    author.pick("start[0]", author.unfold("challenge").add_button)
    assert author.step.challenge == (Condition.parse("start[0] <= 0.5"),)
    assert "has no" not in author.problems()


@pytest.mark.parametrize(
    ("lab", "settings"),
    [
        ("projection", {}),  # `target` is a setting, and a list of numbers too
        ("regression", {"degree": 20}),
        ("descent", {"step": 1000}),  # its numbers overflow
        ("svm", {"kernel": "polynomial", "degree": 6}),
        ("logistic", {"ridge": 0}),
    ],
)
def test_a_condition_on_any_key_that_is_offered_can_be_saved(author, lab, settings):
    points = Points.of([(1, 2), (2, 3), (3, 1), (4, 4)], [0, 0, 1, 1])
    load(author, Step(Scene(points, lab).with_settings(settings)))
    author.settle()
    draft = author.form.fields["challenge"].draft
    for key in draft.keys(Key.can_be_a_goal).values():
        goal = first_condition(key, draft)
        lesson = Lesson("Goals", (replace(author.step, challenge=(goal,)),))
        saved = scenes.decode(scenes.encode(Document(author.step.scene, lesson)))
        assert saved.step.challenge == (goal,)
        if key.kind == "word":
            assert isinstance(draft.facts[key.name], str), key
