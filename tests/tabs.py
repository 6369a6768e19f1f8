"""Browser tabs that tests borrow and give back.

A tab that has been used holds the site's files parsed and compiled, and opens a page for half the
work of a new one. It keeps nothing else from one test to the next.
"""

import collections
import contextlib

from live_figures import wait_until_ready

RESTING_PLACE = "assets/logo.svg"  # it has the site's origin, and runs no script


class Tabs:
    def __init__(self, browser, site_url):
        self.browser, self.site_url = browser, site_url
        self.idle = collections.defaultdict(list)

    @contextlib.contextmanager
    def visiting(self):
        """Gives a function that opens a page. A console error or an outside request is a fault."""
        faults = []

        def open_page(
            path, width=1280, scheme="light", reduced_motion=None, permissions=(), **kind
        ):
            page = borrowed.enter_context(self._tab(faults, **kind))
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(
                media="null", color_scheme=scheme, reduced_motion=reduced_motion or "no-preference"
            )
            if permissions:
                page.context.grant_permissions(permissions)
            page.goto(self.site_url + path)
            if kind.get("java_script_enabled", True):
                wait_until_ready(page)
            return page

        with contextlib.ExitStack() as borrowed:
            yield open_page
        assert not faults, faults

    @contextlib.contextmanager
    def _tab(self, faults, **kind):
        """`kind` holds the options that a tab has for life, such as `has_touch`."""
        idle = self.idle[frozenset(kind.items())]
        page = idle.pop() if idle else self.browser.new_context(**kind).new_page()

        # Listening leaves the cache on, as `page.route` would not.
        def on_request(request):
            if not request.url.startswith(("blob:", self.site_url)):
                faults.append(f"outside request: {request.url}")

        listeners = {
            "request": on_request,
            "pageerror": lambda error: faults.append(str(error)),
            "console": lambda line: line.type == "error" and faults.append(line.text),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
        yield page
        page.goto(self.site_url + RESTING_PLACE)
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.unroute_all()
        page.mouse.move(0, 0)
        page.context.clear_permissions()
        idle.append(page)
