from explorer.core.points import Points

SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])


def test_classes_need_distinct_names(user):
    def rename(dialog):
        dialog.class_edits[1].setText("a")
        dialog.accept()
        assert dialog.isVisible()
        dialog.class_edits[1].setText("<b>dogs</b>")
        dialog.accept()

    user.load(SIX, "svm")
    with user.answering(rename):
        user.command("names")
    assert user.session.points.class_names == ("A", "<b>dogs</b>")
    assert "&lt;b&gt;dogs" in user.window.top_bar.class_buttons[1].toolTip()
