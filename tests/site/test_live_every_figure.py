"""What holds for every live figure. Each page is opened once, on a small phone."""

import csv
import math
import re
from pathlib import Path
from xml.etree import ElementTree

from live_figures import figures_on, press, resize, saved, swipe, wait_until_ready
from playwright.sync_api import expect
from tabs import RESTING_PLACE

EXTREMES = Path(__file__).with_name("extremes.js").read_text("utf-8").split("\n", 1)[1]
PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
CONTROLS = ".stage :is(.handle, .controls :is(input, button)):visible"

# All that a reader can see of a figure: its text, its drawings, and what its inputs hold.
STATE = """() => [...document.querySelectorAll(".stage")].map(stage => [
    stage.innerText,
    [...stage.querySelectorAll(".plot-area")].map(plot =>
        plot.innerHTML.replace(/live-\\d+|<canvas.*canvas>/g, "")),
    [...stage.querySelectorAll("input, textarea")].map(input => [input.value, input.checked]),
])"""
CHANGE_EVERYTHING = """stage => {
    const all = selector => stage.querySelectorAll(selector);
    const type = (input, value) => {
        input.value = value;
        input.dispatchEvent(new Event("input", {bubbles: true}));
    };
    for (const choice of all(":not(.paste) > * > .choice")) {
        choice.querySelector("input:not(:checked)").click();
    }
    for (const box of all(".toggle input")) if (box.checkVisibility()) box.click();
    for (const handle of all(".handle")) {
        const key = +handle.ariaValueNow > +handle.ariaValueMin ? "ArrowLeft" : "ArrowRight";
        handle.dispatchEvent(new KeyboardEvent("keydown", {key, shiftKey: true}));
    }
    for (const slider of all("[type=range]")) type(slider, Math.abs(slider.value - 1));
    for (const field of all(".field input")) type(field, field.value / 2);
    if (!stage.closest("[data-live=descent]")) all(".player button")[2]?.click();
}"""
PRESS_IN_TURN = """(player, names) => names.map(name => {
    [...player.children].find(button => button.textContent == name).click();
    return Number(player.querySelector(".reading").textContent.replace(/\\D/g, ""));
})"""
# Scroll until the lower of a control and its plots is at the foot of the screen.
IS_APART = """control => {
    const row = control.closest(".plots, .scene")?.querySelector(".plots:not(.loose)")
        ?? control.closest(".plots") ?? control.closest(".stage").querySelector(".plots");
    const box = element => element.getBoundingClientRect();
    control.scrollIntoView({block: "end"});
    const bottom = Math.max(box(control).bottom, box(row).bottom);
    scrollBy(0, bottom - innerHeight + 1);
    const [{x, y, width, height}, header] = [box(control), document.querySelector("header")];
    const isUncovered = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const isWhole = box(row).top >= box(header).bottom - 1 && box(row).bottom <= innerHeight;
    return !(isUncovered && isWhole);
}"""


def state(page):
    expect(page.locator(".stage[aria-busy=true]")).to_have_count(0, timeout=60_000)
    return page.evaluate(STATE)


def test_one_state_survives_back_and_a_link_until_reset(live_page, site_url):
    page, bare = live_page, live_page.url.split("#")[0]
    resize(page, PHONE)
    first = state(page)
    for figure in figures_on(page):
        figure.locator(".stage").evaluate(CHANGE_EVERYTHING)
    changed = state(page)
    assert all(now[1] != before[1] for now, before in zip(changed, first, strict=True))

    page.locator("h2 .headerlink").last.evaluate("link => link.click()")
    page.go_back()
    link = page.url
    page.go_forward()
    page.goto(site_url + RESTING_PLACE)
    page.go_back()
    wait_until_ready(page)
    assert state(page) == changed

    page.goto(site_url + RESTING_PLACE)
    page.goto(link)
    wait_until_ready(page)
    if "playground" in link:  # which frames its map afresh round the start
        assert state(page)[0][2] == changed[0][2]
    else:
        assert state(page) == changed
        expect(page.locator(f"[data-live={re.search('#(.+?)[.]', link)[1]}]")).to_be_in_viewport()

    for figure in figures_on(page):
        press(figure, "Reset")
    assert (state(page), page.url) == (first, bare)


def test_every_player_rewinds_and_steps_both_ways(live_page):
    for player in live_page.locator(".player").all():
        steps = player.evaluate(PRESS_IN_TURN, ["Rewind", "Step", "Step", "Back", "Back", "Back"])
        assert steps[1] > 0 and steps == [steps[1] * count for count in (0, 1, 2, 1, 0, 0)]
        press(player.locator("xpath=ancestor::figure"), "Reset")


def test_no_label_collides_or_leaves_its_frame_at_the_ends_of_any_control(live_page):
    for size in (DESKTOP, PHONE):
        resize(live_page, size)
        for figure in figures_on(live_page):
            found = figure.locator(".stage").evaluate(EXTREMES, size == PHONE)
            assert found["drawings"] > 2
            assert not found["faults"], (figure.get_attribute("data-live"), size)


def test_there_is_something_to_touch_within_two_screens(live_page):
    for size in (DESKTOP, PHONE | {"height": 740}):
        resize(live_page, size)
        foot = "control => control.getBoundingClientRect().bottom + scrollY"
        assert live_page.locator(CONTROLS).first.evaluate(foot) < 2 * size["height"]


def test_on_a_phone_each_control_is_on_screen_with_its_plots(live_page):
    resize(live_page, PHONE)
    apart = live_page.locator(CONTROLS).evaluate_all(
        f"controls => controls.filter({IS_APART}).map(control => control.outerHTML.slice(0, 99))"
    )
    assert not apart


def test_a_swipe_down_a_slider_scrolls_the_page_and_changes_nothing(live_page):
    resize(live_page, PHONE)
    for figure in figures_on(live_page):
        for slider in figure.locator("[type=range]").all()[:1]:
            before = slider.get_attribute("aria-valuetext")
            swipe(slider, 5, -60)
            assert slider.get_attribute("aria-valuetext") == before


def test_the_picture_and_the_numbers_download_as_they_stand(live_page):
    for figure in figures_on(live_page):
        state(live_page)
        picture = saved(figure, "Save picture")
        drawn = {
            "".join(text.itertext()) for text in ElementTree.parse(picture).iterfind(".//{*}text")
        }
        assert drawn >= set(figure.locator(".plot text").all_text_contents())
        assert "var(" not in picture.read_text("utf-8")

        headings, *rows = csv.reader(saved(figure, "Save CSV").read_text("utf-8-sig").splitlines())
        assert rows and {len(row) for row in rows} == {len(headings)}
        # Only the first cell may be a name.
        assert all(math.isfinite(float(cell)) for row in rows for cell in row[1:] if cell)
        assert figure.locator("a[download$='.py']:visible").count()


def test_the_static_figure_stands_in_for_print(live_page):
    count = len(figures_on(live_page))
    for media, expected in [("print", [0, 0, count]), ("screen", [count, count, 0])]:
        live_page.emulate_media(media=media)
        parts = (f"[data-live] {part}:visible" for part in (".stage", ".try", ".panels"))
        assert [live_page.locator(part).count() for part in parts] == expected
