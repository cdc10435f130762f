"""Holding out test points at random, from the sidebar or the Data menu."""

from explorer.labs.common.hold_out import TEST_SHARE, hold_out
from explorer.ui.session import Session

HELP = "Set a random share of the points aside for testing, the same share of each class."


def hold_out_share(session: Session, share: float) -> None:
    """As one undo step. A share of 0 makes every point a training point."""
    scene = session.scene
    with session.notifying_refusals():
        session.edit(scene.with_edit(hold_out(scene.points, share, scene.lab.predicts)))


def hold_out_or_reshuffle(session: Session) -> None:
    """As many test points as there are now or, with none, the usual share."""
    points = session.points
    share = float(points.test.mean()) if points.test.any() else TEST_SHARE.default
    hold_out_share(session, share)
