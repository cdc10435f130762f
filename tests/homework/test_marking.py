import csv
import io
import json
from dataclasses import replace

import pytest

from explorer.cli import main
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.document.locks import NO_LOCK
from explorer.files import scenes
from explorer.homework import batch
from explorer.homework.hand_out import student_copy
from explorer.homework.judging import is_right, right_values
from explorer.homework.marking import Marker
from explorer.homework.matching import work_to_review
from tests.assignment import FIVE, assignment, done_by, lesson_of, with_points, with_settings
from tests.released_lessons import NAMES, released_path

FAR = Points.of([[100, 900], [100, -900]])


@pytest.fixture
def mark(tmp_path):
    def marked(document, lesson=None):
        path = tmp_path / "returned.fitscene"
        scenes.save(path, document.for_saving())
        return Marker.of(lesson or assignment().lesson).mark(path)

    return marked


def verdicts(row):
    return [each.right for each in row.marks]


def with_steps(document, steps):
    return document.with_lesson(replace(document.lesson, steps=tuple(steps)), 0)


def test_right_wrong_and_half_done(mark):
    right = mark(done_by("Ada", slope=1.0625))
    assert (right.name, right.score, right.message, right.points_changed) == ("Ada", 4, "", False)
    assert right.marks[4].answer == "Signs cancel."
    wrong = mark(done_by("Bo", slope=1.07, choice=0, line=(2.0, 0.5), place=(7.0, 6.6)))
    assert verdicts(wrong) == [False, False, False, False, None]
    half = mark(done_by("Cy", choice=None, line=None, place=None, text=None))
    assert verdicts(half) == [True, None, None, None, None]


def test_a_solution_counts_with_its_layer_unticked(mark):
    document = done_by("Ada").at_step(2)
    assert mark(replace(document, scene=document.scene.with_layer("mine", on=False))).score == 4


def test_far_points_do_not_solve_a_locked_challenge_even_with_the_lock_removed(mark):
    document = done_by("Di", line=None)
    steps = [replace(step, lock=NO_LOCK) for step in document.lesson.steps]
    document = with_steps(document, steps).at_step(2)
    row = mark(with_points(document, document.scene.points.plus(FAR)))
    assert row.marks[2].right is False
    assert row.points_changed
    assert "Step 3 had its locked points changed" in row.message


def test_a_students_own_key_and_challenge_count_for_nothing(mark, tmp_path):
    file = json.loads(scenes.encode(done_by("Ed", slope=5.0, line=(3.0, 0.0))))
    file["lesson"]["steps"][0]["ask"]["value"] = 5
    file["lesson"]["steps"][2]["challenge"] = ["n > 0"]
    assert verdicts(mark(scenes.decode(json.dumps(file).encode())))[:3] == [False, True, False]


def test_steps_that_were_moved_or_deleted_are_found_by_their_words(mark):
    document = done_by("Flo").at_step(0)
    first, _, *others = document.lesson.steps
    row = mark(with_steps(document, [*others, first]))
    assert verdicts(row) == [True, None, True, True, None]
    assert row.message == "Step 2 is missing."


def test_the_teacher_may_mend_words_tolerances_and_the_order_of_options(mark):
    first, second, *others = assignment().lesson.steps
    looser = replace(first.ask, expected=replace(first.ask.expected, within=0.5))
    first = replace(first, question="Find the slope.", ask=looser)
    second = replace(second, ask=replace(second.ask, options=second.ask.options[::-1]))
    mended = replace(assignment().lesson, title="Week 1", steps=(first, second, *others))
    assert mark(done_by("Gus", slope=1.4), mended).score == 4


def test_another_lesson_of_the_same_title_and_length_is_refused(mark):
    steps = [{"question": f"Question {number}", "ask": {"kind": "text"}} for number in range(5)]
    with pytest.raises(InputError, match="another lesson"):
        mark(lesson_of(*steps))


def test_a_format_1_challenge_stays_free_but_changed_points_are_reported(mark):
    document = scenes.decode(released_path("regression-check").read_bytes()).at_step(3)
    assert mark(document, document.lesson).score == 0
    far = Points.of([[3, 9000], [3, -9000]])
    row = mark(with_points(document, document.scene.points.plus(far)), document.lesson)
    assert (row.score, row.points_changed) == (1, True)


def test_a_challenge_is_judged_in_its_own_lab_on_its_locked_settings(mark):
    step = {"points": FIVE, "caption": "Go", "challenge": ["sse < 0.01"]}
    free = lesson_of(step)
    away = with_settings(free, degree=4)
    away = replace(away, scene=replace(away.scene, lab_name="svm"))
    assert mark(away, free.lesson).score == 1
    assert mark(away, lesson_of(step | {"lock": {"settings": ["degree"]}}).lesson).score == 0


def test_a_run_that_was_rewound_is_judged_at_its_end(mark):
    step = {"lab": "descent", "points": FIVE, "caption": "Go", "view": {"playhead": 0}}
    step |= {"settings": {"descent": {"step": 1.0}}, "challenge": ["loss < 0.5"]}
    teachers = lesson_of(step)
    copy = student_copy(teachers.lesson)
    assert copy.step.challenge
    assert mark(copy, teachers.lesson).score == 0
    assert mark(with_settings(copy, step=0.05), teachers.lesson).score == 1


def test_a_right_value_is_read_after_the_answer_and_its_walk():
    # On these two points, η = 0.05 takes w through 0.8, 1.2 and 1.4.
    settings = {"intercept": False, "loss": "sum", "step": 0.25}
    step = {
        "lab": "descent",
        "points": {"rows": [[1, 2], [2, 3]]},
        "settings": {"descent": settings},
        "view": {"playhead": 0, "probe": [1, 0]},
        "ask": {"kind": "number", "value": "probe"},
        "reveal": {"settings": {"descent": {"step": 0.05}}, "play": 2},
    }
    (value,) = right_values(lesson_of(step).step)
    assert value.admits(1.2)
    assert not value.admits(1.2001)


def test_a_share_that_is_shown_in_percent_may_be_given_either_way():
    rows = [[0, 0, 0], [1, 0, 0], [0.5, 0, 1], [5, 0, 1], [6, 0, 1]]
    ask = {"kind": "number", "value": "accuracy"}
    step = lesson_of({"lab": "svm", "points": {"rows": rows}, "ask": ask}).step
    answers = [is_right(step.ask, each, right_values(step)) for each in (0.8, 80.0, 8.0)]
    assert answers == [True, True, False]


def test_work_opens_at_the_step_under_the_teachers_answers(tmp_path):
    scenes.save(tmp_path / "a.fitscene", done_by("Ada", line=(2.0, 0.5)))
    work = work_to_review(assignment().lesson, 2, tmp_path / "a.fitscene")
    assert (work.step_index, work.student, work.scene.lab.start) == (2, "Ada", (2.0, 0.5))
    assert work.at_step(4).response == "Signs cancel."
    assert work.at_step(0).step.answer == "SECRET answer"


@pytest.fixture
def folder(tmp_path):
    scenes.save(tmp_path / "teacher.fitscene", assignment())
    scenes.save(tmp_path / "a.fitscene", done_by("=1+1", text="-2+3, or\n@SUM(A1)"))
    scenes.save(tmp_path / "b.fitscene", done_by("007", slope=3.0, text="1/2"))
    return tmp_path


def test_the_command_reports_each_bad_file_and_marks_the_rest(folder, capsys):
    good = (folder / "a.fitscene").read_bytes()
    (folder / "c.fitscene").write_bytes(good)
    scenes.save(folder / "d.fitscene", done_by("007"))
    (folder / "e.fitscene").write_bytes(good[:900])
    (folder / "f.pdf").write_bytes(b"%PDF-1.4")
    (folder / "g.fitscene").write_bytes(released_path(NAMES[0]).read_bytes())
    (folder / ".DS_Store").write_bytes(b"")
    assert main(["mark", str(folder / "teacher.fitscene"), str(folder), "gone", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [row["score"] for row in rows] == [4, 3, 4, 4, None, None, None, None]
    assert {row["out_of"] for row in rows} == {4}
    causes = ["Duplicate of a.", "also on b.", "damaged", "not a Fit", "another lesson", "Cannot"]
    for cause, row in zip(causes, rows[2:], strict=True):
        assert cause in row["message"]


def test_names_and_answers_stay_text_in_the_csv(folder):
    out = folder / "marks.csv"
    assert main(["mark", str(folder / "teacher.fitscene"), str(folder), "-o", str(out)]) == 0
    first, second = csv.DictReader(io.StringIO(out.read_text("utf-8-sig")))
    assert (first["name"], second["name"], second["step 5"]) == ("'=1+1", "'007", "'1/2")
    assert first["step 5"] == "'-2+3, or\n'@SUM(A1)"
    assert (first["step 1"], second["step 1"], second["score"]) == ("1", "0", "3")


def test_a_mistyped_folder_leaves_the_earlier_marks(folder, capsys):
    out = folder / "marks.csv"
    out.write_text("earlier marks")
    assert main(["mark", str(folder / "teacher.fitscene"), "retruned", "-o", str(out)]) == 2
    assert "no file or folder called retruned" in capsys.readouterr().err
    assert out.read_text() == "earlier marks"


def test_a_students_copy_cannot_stand_in_for_the_teachers(folder, capsys):
    assert main(["mark", str(folder / "a.fitscene"), str(folder / "b.fitscene")]) == 2
    assert "student's copy" in capsys.readouterr().err


def test_a_file_that_would_take_long_waits_for_the_rest_and_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_SLOW_SECONDS", 0.1)
    points = {"shape": {"name": "moons", "size": 20}}
    teachers = lesson_of({"lab": "logistic", "points": points, "challenge": ["accuracy > 0.5"]})
    copy = student_copy(teachers.lesson)
    # The largest fit that the limits allow.
    xy = [[index % 450, index // 450] for index in range(200_000)]
    many = Points.of(xy, [(x // 7 + y // 5) % 12 for x, y in xy])
    endless = with_settings(with_points(copy, many), degree=20)
    paths = [tmp_path / "endless.fitscene", tmp_path / "plain.fitscene"]
    for path, document in zip(paths, (endless, copy), strict=True):
        scenes.save(path, document)
    (_, first), (_, last) = batch.Batch(teachers.lesson, paths).run()
    assert (first.path, first.score) == (paths[1], 1)
    assert last.score is None
    assert "took more than" in last.message
