"""Drive a live figure as a reader would, and read back what it shows."""

import re

import jax
import numpy as np
from numpy.testing import assert_allclose
from site_pages import DOCS

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
# Each page's address, with the names of its live figures.
LIVE_PAGES = {
    f"{path.relative_to(DOCS).with_suffix('').as_posix()}/".replace("index/", ""): names
    for path in sorted(DOCS.rglob("*.md"))
    if path.parent.name != "guide"
    and (names := re.findall(r"^ +live: (\S+)$", path.read_text("utf-8"), re.MULTILINE))
}


def wait_until_ready(page):
    page.locator("html.is-ready").wait_for(state="attached")


def resize(page, size):
    page.set_viewport_size(size)
    page.evaluate(
        "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
    )


def open_figure(page, name):
    figure = page.locator(f"figure.is-live[data-live='{name}']")
    figure.scroll_into_view_if_needed()
    return figure


def figures_on(page):
    return page.locator("figure[data-live]").all()


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def saved(figure, button):
    """The path of the file that a button downloads."""
    with figure.page.expect_download() as download:
        press(figure, button)
    return download.value.path()


def press(figure, name):
    figure.get_by_role("button", name=name).click()


def centre(element):
    # A control's scroll margin keeps it clear of any pinned plots.
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(handle, right, down=0):
    x, y = centre(handle)
    mouse = handle.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=4)
    mouse.up()


def swipe(handle, right, down=0):
    """Drag with a finger. The page must have been opened with `has_touch=True`."""
    x, y = centre(handle)
    send = handle.page.context.new_cdp_session(handle.page).send
    for kind, part in [
        ("touchStart", 0),
        ("touchMove", 0.5),
        ("touchMove", 0.75),
        ("touchMove", 1),
    ]:
        finger = {"x": x + part * right, "y": y + part * down}
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def slide(slider, fraction):
    """Click on a slider's track, a fraction of the way along."""
    box = slider.bounding_box()
    slider.click(position={"x": 9 + fraction * (box["width"] - 18), "y": box["height"] / 2})


def numbers(text):
    """The numbers in a text such as "−1,200.5 and 3 × 10⁻⁵"."""
    text = re.sub(r"(\s×\s)?10(?=[⁻⁰¹²³⁴-⁹])", lambda match: "e" if match[1] else "1e", text)
    return [float(x) for x in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text.translate(RAISED))]


def value(slider):
    """What a slider or a handle tells a screen reader."""
    return numbers(slider.get_attribute("aria-valuetext"))[-1]


def readout(figure, label):
    shown = numbers(figure.locator(f".readout[data-name='{label}'] b").inner_text())
    assert shown, f"{label} shows no number"  # assert_allclose([], x) would pass
    return shown


def sentence(figure):
    return figure.locator(".sentence").inner_text()


def fates(figure):
    """The last word of each verdict's headline."""
    headlines = figure.locator(".verdict b").all_inner_texts()
    return [text.split()[-1].strip(".").lower() for text in headlines]


def assert_no_nan(figure):
    assert not re.search("NaN|Infinity|undefined|>–<", figure.locator(".stage").inner_html())


def dots(figure, name, plot=0):
    """Where the dots drawn under a name stand, as read against the plot's own linear axes."""
    picture = figure.locator(".plot svg").nth(plot)
    read = "nodes => nodes.map(n => ['cx', 'cy'].map(a => Number(n.getAttribute(a))))"
    pixels = np.reshape(picture.locator(f"[data-name='{name}'] circle").evaluate_all(read), (-1, 2))
    ticks = picture.locator(".tick").evaluate_all(
        "ticks => ticks.map(t => [t.dataset.axis, Number(t.dataset.pixel), t.textContent])"
    )
    columns = []
    for axis, places in zip("xy", pixels.T, strict=True):
        known = [(pixel, _tick_value(text)) for on, pixel, text in ticks if on == axis]
        columns.append(np.polyval(np.polyfit(*np.transpose(known), 1), places))
    return np.column_stack(columns)


def _tick_value(text):
    return numbers(text)[0] * {"k": 1e3, "M": 1e6}.get(text[-1], 1)


def assert_same_numbers(browsers, librarys):
    """The same nesting, and every number within 1e-9 of its size."""
    assert jax.tree.structure(browsers) == jax.tree.structure(librarys)
    actual, expected = (np.array(jax.tree.leaves(x), dtype=float) for x in (browsers, librarys))
    assert_allclose(actual, expected, rtol=1e-9, atol=1e-12, equal_nan=False)
