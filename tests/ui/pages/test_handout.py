import re

import pytest

from explorer.cli import main
from explorer.lessons import course
from explorer.ui.pages import paragraphs
from tests.ui.driver import naming, pressing


@pytest.fixture
def printed(qapp, monkeypatch):
    """Every paragraph that is laid out."""
    texts = []
    lay_out = paragraphs.rich_text

    def recording(text, *others):
        texts.append(text)
        return lay_out(text, *others)

    monkeypatch.setattr(paragraphs, "rich_text", recording)
    return texts


def page_count(path):
    return len(re.findall(rb"/Type /Page\s", path.read_bytes()))


def test_a_handout_has_every_question_and_no_answer(lesson_path, tmp_path, printed):
    assert main(["render", str(lesson_path), "--handout", "-o", str(tmp_path / "h.pdf")]) == 0
    assert page_count(tmp_path / "h.pdf") == 1
    assert printed[0] == r"Costs \$5 and \$x\$"
    assert {"After the walk, w = 1.2.", "B.  Done", "In three dimensions."} <= set(printed)
    assert not re.search("SECRET|speaker|✓", " ".join(printed))


def test_the_window_prints_the_answers_on_request(user, lesson_path, tmp_path, printed):
    user.window.documents.open(lesson_path)
    user.settle()
    with user.answering(pressing("With answers"), naming(tmp_path / "key")):
        user.command("handout")
    assert page_count(tmp_path / "key.pdf") == 2
    expected = {"SECRET: w = 1.6.", "Why? SECRET reasons.", r"SECRET $1 - 2\eta a$", "B.  Done  ✓"}
    assert expected <= set(printed)
    assert "For the speaker." not in printed


def test_a_chapter_prints_each_of_its_lessons(tmp_path, printed):
    assert main(["render", "projection", "--handout", "-o", str(tmp_path / "h.pdf")]) == 0
    titles = [entry.title for entry in course().values() if entry.chapter == "Projection"]
    assert [text for text in printed if text in titles] == titles


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--handout -o x.png", "end in .pdf"),
        ("--handout --step 1 -o x.pdf", "--step is for pictures"),
        ("--orbit -o x.png", "end in .gif"),
        ("--orbit -o x.gif", "3-D view"),
        ("--transition --step 2 -o x.gif", "another step"),
        ("--size 100x900 -o x.png", "from 200 to 8,000"),
        ("--size 3000x900 -o x.gif", "from 200 to 2,000"),
    ],
)
def test_options_that_cannot_work_are_named(qapp, lesson_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(lesson_path.parent)
    assert main(["render", str(lesson_path), *options.split()]) != 0
    assert cause in capsys.readouterr().err
