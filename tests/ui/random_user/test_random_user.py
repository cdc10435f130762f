from collections import Counter

import pytest

from explorer.labs import LABS
from tests.ui.random_user.user import RandomUser

# The user soon wanders off, so it is put back at each lab's example in turn.
STARTING_LABS = [*LABS, *LABS]
ACTIONS_PER_START = 30
# Well under what a run gives, since any change to the app alters the walk. They are there so that
# no check can fall silent unnoticed.
MIN_COMPARISONS = {
    "verdict": 340,
    "readout": 2500,
    "printed number": 2000,
    "hint": 700,
    "table": 20,
    "Curve": 700,
    "Dots": 200,
    "Heatmap": 90,
    "Polygons": 20,
    "Arrow": 50,
    "Labels": 80,
    "Handle": 80,
    "support vectors": 10,
    "α": 10,
}


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_breaks_nothing(user, tmp_path, seed):
    with RandomUser(user, tmp_path, seed) as random_user:
        for name in STARTING_LABS:
            user.load(LABS[name]().example(), name)
            random_user.checks.check_window()
            for _ in range(ACTIONS_PER_START):
                random_user.act_and_check()
    print(random_user.checks.compared)
    shortfall = Counter(MIN_COMPARISONS) - random_user.checks.compared
    assert not shortfall
