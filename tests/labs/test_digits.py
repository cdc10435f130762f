"""A fit that is drawn again with other digits remembers none of its printed numbers."""

import pytest

from explorer.document.scene import Scene
from explorer.labs import LABS
from explorer.worker.engine import Engine


def printed(engine, scene, digits):
    report, _ = engine.report(scene, scene.draw_context(digits=digits))
    return {readout.key: readout.text for readout in report.readouts}


@pytest.mark.parametrize("name", LABS)
def test_fewer_digits_print_as_they_would_from_the_start(name):
    scene = Scene(LABS[name]().example(), lab_name=name)
    engine = Engine()
    printed(engine, scene, 6)
    assert printed(engine, scene, 3) == printed(Engine(), scene, 3)
