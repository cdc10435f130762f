import shutil
from collections import Counter

from explorer.labs import LABS
from tests.files.test_format_2 import PATH as EVERY_FIELD
from tests.ui.random_user.user import RandomUser

# Well under what a run gives, since any change to the app alters the walk. They are there so that
# no check can fall silent unnoticed.
MIN_COMPARISONS = {
    "verdict": 300,
    "readout": 4000,
    "printed number": 3500,
    "hint": 1000,
    "table": 40,
    "Curve": 1000,
    "Dots": 250,
    "Heatmap": 120,
    "Polygons": 40,
    "Arrow": 50,
    "Labels": 100,
    "Handle": 50,
    "support vectors": 30,
    "α": 30,
}
LESSON_CHECKS = {"texts", "edit", "work kept in paging"}


def test_a_long_random_walk_breaks_nothing(user, tmp_path):
    with RandomUser(user, tmp_path, seed=1) as random_user:
        for _ in range(60):
            random_user.act_and_check()
    assert random_user.checks.compared["verdict"] >= 50


def test_a_short_random_walk_from_every_view_breaks_nothing(user, tmp_path):
    starts = [(lab, panel) for lab in LABS.values() for panel in lab.panels]
    with RandomUser(user, tmp_path, seed=2) as random_user:
        for lab, panel in starts:
            user.load(lab().example(), lab.name, panels=[panel])
            random_user.checks.check_window()
            for _ in range(4):
                random_user.act_and_check()
    shortfall = Counter(MIN_COMPARISONS) - random_user.checks.compared
    assert not shortfall


def test_a_random_lecturer_and_student_lose_no_work(user, tmp_path):
    with RandomUser(user, tmp_path, seed=4, in_lessons=True) as random_user:
        user.window.documents.open(shutil.copy(EVERY_FIELD, tmp_path))
        user.settle()
        for _ in range(60):
            random_user.act_and_check()
    assert random_user.lesson_checks.counted.keys() >= LESSON_CHECKS
