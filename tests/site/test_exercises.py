import json
import re

import markdown
import pytest

from gdlab.publishing import Results, pages, store
from gdlab.publishing.blocks import BookBlocks
from gdlab.publishing.places import BOOK, PublishingError

CHAPTERS = [
    path.stem
    for path in sorted((BOOK / "docs/chapters").glob("*.md"))
    if re.search(r"^ +ask:", path.read_text("utf-8"), re.MULTILINE)
]


def reply(form, answer):
    if form.get_by_role("radio").count():
        # By value, because the page curls the quotation marks in a label.
        form.locator(f"[value={json.dumps(answer, ensure_ascii=False)}]").check()
        form.get_by_role("button").click()
    else:
        form.get_by_role("textbox").fill(str(answer))
        form.get_by_role("textbox").press("Enter")
    return form.get_attribute("data-outcome"), form.locator("output").inner_text()


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_right_answers_pass_and_typical_wrong_ones_are_named(visit, chapter):
    forms = visit(f"chapters/{chapter}/").locator(".exercise form").all()
    assert forms
    for form in forms:
        question = json.loads(form.get_attribute("data-question"))
        assert reply(form, question["answer"])[0] == "right"
        for reason, answer in question["wrong"].items():
            assert reply(form, answer) == ("wrong", f"Not quite: {reason}.")


def test_an_answer_is_judged_as_a_teacher_would(visit):
    form = visit("chapters/two-steps/").locator("#exercise-1 form")
    assert reply(form, "−5,712,000")[0] == "right"  # 2 × 3 × −952,000
    assert reply(form, "-5.71e6")[0] == "right"
    assert reply(form, "-5.6e6")[0] == "wrong"
    assert reply(form, "5712000") == ("wrong", "Not quite: the sign is flipped.")
    assert reply(form, "a lot")[0] == "unread"


def test_without_javascript_the_worked_answer_is_still_there(visit):
    exercise = visit("chapters/two-steps/", java_script_enabled=False).locator("#exercise-1")
    assert not exercise.locator("form").is_visible()
    exercise.get_by_text("Worked answer").click()
    assert "−5,712,000" in exercise.inner_text()


HINT, ANSWER = (f"//// {name}\nSome words.\n////\n\n" for name in ("hint", "answer"))
ASK = "    kind: by hand\n    ask:\n      Loss: trial."


def typeset(folder, options, folds):
    results = Results({})
    results.exercise("close", 100.0, {"that is all but right": 100.4})
    results.exercise("quoted", "B's square", {"it's smaller": 'The "loss"'})
    store.save(results.files(), folder / "trial")
    text = f"/// exercise | Title\n{options}\n\nA question.\n\n{folds}///\n"
    return markdown.markdown(text, extensions=["smarty", BookBlocks(results=folder)])


@pytest.mark.parametrize(
    ("options", "folds", "message"),
    [
        ("    kind: prove", ANSWER, "has no hint"),
        ("    kind: prove", HINT, "has no answer"),
        ("    kind: guess", HINT + ANSWER, "needs a kind"),
        (ASK + "missing", HINT + ANSWER, "no results.exercise wrote"),
        (ASK + "close", HINT + ANSWER, "cannot tell"),
    ],
)
def test_a_faulty_exercise_stops_the_build(tmp_path, options, folds, message):
    with pytest.raises(PublishingError, match=message):
        typeset(tmp_path, options, folds)


def test_a_choice_may_hold_quotation_marks(visit, site_url, tmp_path):
    page = visit("glossary/")
    html = typeset(tmp_path, ASK + "quoted", HINT + ANSWER)
    page.locator("article").evaluate("(article, html) => article.innerHTML = html", html)
    page.add_script_tag(url=f"{site_url}js/exercises.js?again", type="module")
    form = page.locator(".exercise form")
    assert reply(form, "B's square")[0] == "right"
    assert reply(form, 'The "loss"') == ("wrong", "Not quite: it's smaller.")


def test_a_gap_between_lines_of_maths_stops_the_build():
    tex = r"\begin{aligned} a \\[1ex] b \end{aligned}"
    with pytest.raises(PublishingError, match="1ex"):
        pages.typeset(rf'<div class="arithmatex">\[{tex}\]</div>')
