"""Drive the playground as a reader would."""

from live_figures import numbers, open_figure, press

BY_HAND = "#data=three&optimiser=plain&rescaling=off&rate=1e-5&start=5000,100&steps=2"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def playground(visit, fragment="", **options):
    return open_figure(visit(f"playground/{fragment}", **options), "playground")


def choose(figure, *names):
    for name in names:
        figure.get_by_role("radio", name=name, exact=True).check()


def paste(figure, text):
    choose(figure, "Your own")
    figure.get_by_label("Paste two or three columns").fill(text)


def copied(figure, button):
    press(figure, button)
    figure.get_by_text("Copied the").wait_for()
    return figure.page.evaluate("navigator.clipboard.readText()")


def shown_best(figure):
    return numbers(figure.locator(".numbers tbody tr").last.inner_text())[:2]
