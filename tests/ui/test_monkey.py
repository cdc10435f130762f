import pytest

from tests.ui.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_breaks_nothing(user, tmp_path, seed):
    monkey = Monkey(user, tmp_path, seed)
    monkey.run(300)
    monkey.watch.stop()
    assert monkey.done.total() == 300
