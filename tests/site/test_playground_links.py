"""What the playground keeps in a link, in the history and in its embed code."""

import re

from live_figures import (
    fates,
    press,
    readout,
    saved,
    wait_until_ready,
)
from playground_page import BY_HAND, CLIPBOARD, choose, copied, paste, playground, shown_best


def test_a_link_restores_the_run_and_holds_a_table_only_when_asked(visit):
    figure = playground(visit, permissions=CLIPBOARD)
    paste(figure, "secret;price\n1,125;7\n2,375;9,000\n4;20,0")
    choose(figure, "Adam", "Off")
    figure.get_by_label("Start w₁").fill("-2.5")
    figure.page.wait_for_url(re.compile("start=-2.5"))
    private = copied(figure, "Copy link")
    assert "secret" not in private + figure.page.url
    figure.get_by_label("Put my table in the link").check()
    fragment = "#" + copied(figure, "Copy link").split("#")[1]

    opened = playground(visit, fragment)
    assert not opened.locator(".notice").is_visible()
    assert saved(opened, "Save CSV").read_bytes() == saved(figure, "Save CSV").read_bytes()
    for link, remark in [
        (private, "was not put in it"),
        (private.split("#")[0] + fragment[:-1], "cut"),
    ]:
        opened.page.goto(link)
        opened.locator(".notice").get_by_text(remark).wait_for()
        assert "hundred invented sales" in opened.locator(".about").inner_text()
    paste(figure, "other;price\n1;2")
    assert "other" not in copied(figure, "Copy link")


def test_a_pasted_table_outlives_a_contents_link_reload_and_back(visit):
    figure = playground(visit, BY_HAND)
    page, heading = figure.page, ".md-sidebar--secondary a[href$='#share-a-run']"
    page.locator(heading).click()
    page.reload()
    assert readout(figure, "Predicted steps") == [10_332_162]

    paste(figure, "secret;price\n1;3\n2;5")
    page.locator(heading).click()
    for move in [page.go_back, page.reload, lambda: (page.goto("about:blank"), page.go_back())]:
        move()
        wait_until_ready(page)
        assert shown_best(figure) == [1, 2]
        assert "secret" not in page.url
        assert not figure.locator(".notice").is_visible()
    press(figure, "Reset")
    assert "hundred invented sales" in figure.locator(".about").inner_text()


def test_a_garbled_link_opens_and_says_so(visit):
    figure = playground(visit, "#data=constructor&rate=-1&start=1,&steps=1e9&colour=%E0%A4<b>")
    notice = figure.locator(".notice").inner_text()
    for name in ["data", "rate", "start", "steps", "optimiser", "rescaling", "colour"]:
        assert name in notice
    assert fates(figure) == ["converging"]
    assert not playground(visit, "#share-a-run").locator(".notice").is_visible()


def test_the_embed_code_shows_the_figure_alone(visit):
    figure = playground(visit, BY_HAND, permissions=CLIPBOARD)
    page, code = figure.page, copied(figure, "Copy embed code")
    page.goto(page.url.split("playground/")[0] + "glossary/")
    page.evaluate("code => document.body.innerHTML = code", code)
    frame = page.frame_locator("iframe")
    assert readout(frame, "Predicted steps") == [10_332_162]
    assert (
        frame.locator("body").inner_text().strip() == frame.locator(".stage").inner_text().strip()
    )
