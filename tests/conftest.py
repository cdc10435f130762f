"""What every test starts from, so that its outcome does not depend on which other tests run."""

import os
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from explorer.ui.app import application, keep_settings_in

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # this must come before NumPy's import

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Hypothesis mixes the literals of every project module imported so far into its examples, even when
# derandomised. It has no setting for this, so its collector is replaced. Its own awkward constants
# are still drawn. test_isolation.py fails if a new version collects them another way.
mock.patch.object(providers, "_get_local_constants", providers.Constants).start()


@pytest.fixture(scope="session")
def qapp():
    """The app's own application, with its fonts and style, whichever test first needs one."""
    return application()


@pytest.fixture(autouse=True)
def isolated(qapp, tmp_path_factory):
    """Settings start empty. Variables, the clipboard, the palette and the font end with a test."""
    keep_settings_in(tmp_path_factory.mktemp("settings"))
    palette = qapp.palette()
    font = qapp.font()
    with mock.patch.dict(os.environ):
        yield
    qapp.clipboard().clear()
    qapp.setPalette(palette)
    qapp.setFont(font)
