import json
import re

import markdown
import pytest
from site_pages import read

from gdlab.publishing import Results, pages, placeholders, store
from gdlab.publishing.blocks import BookBlocks
from gdlab.publishing.places import BOOK, BOOK_RESULTS, PublishingError

CHAPTERS = [
    path.stem
    for path in sorted((BOOK / "docs/chapters").glob("*.md"))
    if re.search(r"^ +ask:", path.read_text("utf-8"), re.MULTILINE)
]
MARKING, READING = "js/marking/marking.js", "js/marking/reading.js"


def reply(form, answer):
    if form.get_by_role("radio").count():
        # By value, because the page curls the quotation marks in a label.
        form.locator(f"[value={json.dumps(answer, ensure_ascii=False)}]").check()
        form.get_by_role("button").click()
    else:
        form.get_by_role("textbox").fill(str(answer))
        form.get_by_role("textbox").press("Enter")
    return form.get_attribute("data-outcome"), form.locator("output").inner_text()


# As `reply`, but all at once, which spares the browser hundreds of frames.
REPLY_IN_TURN = """(form, answers) => answers.map(answer => {
    const reach = control => {
        control.scrollIntoView({block: "center"});
        const {x, y, width, height} = control.getBoundingClientRect();
        const isOnTop = document.elementFromPoint(x + width / 2, y + height / 2) == control;
        if (!isOnTop || control.disabled) throw new Error(`out of reach: ${control.outerHTML}`);
        return control;
    };
    const inputs = [...form.querySelectorAll("input")];
    if (inputs[0].type == "radio") {
        reach(inputs.find(input => input.value == answer)).click();
    } else {
        reach(inputs[0]).select();
        document.execCommand("insertText", false, answer);
    }
    reach(form.querySelector("button")).click();
    return [form.dataset.outcome, form.querySelector("output").innerText];
})"""


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_right_answers_pass_and_typical_wrong_ones_are_named(visit, chapter):
    forms = visit(f"chapters/{chapter}/").locator(".exercise form")
    questions = forms.evaluate_all("forms => forms.map(form => form.dataset.question)")
    assert questions
    questions = list(map(json.loads, questions))
    answers = [list(map(str, [each["answer"], *each["wrong"].values()])) for each in questions]
    script = f"(forms, answers) => forms.map((form, i) => ({REPLY_IN_TURN})(form, answers[i]))"
    replies = forms.evaluate_all(script, answers)
    for question, (right, *wrong) in zip(questions, replies, strict=True):
        assert right[0] == "right"
        assert wrong == [["wrong", f"Not quite: {reason}."] for reason in question["wrong"]]


def questions_of(site_folder, chapter):
    """Each numeric question, with its answer as the worked answer prints it."""
    source = (BOOK / "docs/chapters" / f"{chapter}.md").read_text("utf-8")
    names = re.findall(r"^ {6}\S.*: (\w+\.\w+)$", source, re.MULTILINE)
    forms = read(site_folder, f"chapters/{chapter}/").select("form[data-question]")
    for name, form in zip(names, forms, strict=True):
        question = json.loads(form["data-question"])
        if not isinstance(question["answer"], str):
            printed = re.findall(rf"@\{{{name}\.answer[^}}]*\}}(?:%| m²| steps| places)?", source)
            yield question, [placeholders.fill(each, BOOK_RESULTS) for each in printed]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_worked_answer_is_accepted_as_printed_and_close_means_close(
    call, site_folder, chapter
):
    for question, printed in questions_of(site_folder, chapter):
        assert printed
        for text in printed:
            assert call(MARKING, "mark", question, text)[0] == "right", text
        answer = question["answer"]
        if question["tolerance"]:
            assert call(MARKING, "mark", question, f"{answer:.3g}")[0] == "right"
        for share in (0.89, 1.11):
            outcome, words = call(MARKING, "mark", question, str(share * answer))
            assert (outcome, words.startswith("Close")) == ("wrong", False)


def test_a_slip_in_the_step_is_not_lost_in_the_weight(call, site_folder):
    question = list(questions_of(site_folder, "two-steps"))[1][0]
    step = question["answer"] - 6168.2
    for slip in (-0.02, 0.02):
        assert call(MARKING, "mark", question, str(6168.2 + step * (1 + slip)))[0] == "wrong"


def test_a_number_is_read_as_people_write_it(call):
    cases = {
        1_260_000: ["£1,260,000", "1.26M", "1.26m", "1.26 million", "$1 260 000.", "1260000 euros"],
        -160_000: ["−£160,000", "£-160k", "e = -160 thousand"],
        44_300: ["44.3k", "≈ 44.3 K", "~44,300"],
        400: ["400 per m²", "£400/m2", "400 a square metre", "400 m^2", "400 sq m", "400m²"],
        230: ["about 230 steps", "It is roughly 230.", "step 230", "after 230 steps"],
        9: ["9×", "9x", "nine times as much", "9-fold"],
        1.5: ["1½", "1 1/2", "3/2 times too large", "150%", "150 per cent"],
        -0.5: ["-½", "−1/2"],
        1 / 12: ["J = 1/12", "J = 0.5/6 = 1/12"],
        2.04e-5: ["2.04*10**-5", "2.04 x 10^(-5)", "α₂ = 2.04·10⁻⁵", "2.04E-5"],
    }
    for number, texts in cases.items():
        for text in texts:
            assert call(READING, "read", text) == pytest.approx(number, rel=1e-12), text
    for text in ["", "steps", "3 or 5", "3 squared", "2 thirds", "1,5", "k", "1 1/0", "2 hundred"]:
        assert call(READING, "read", text) is None, text
    assert [call(READING, "read", text, True) for text in ("0.3%", "0.3 percent")] == [0.3, 0.3]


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
