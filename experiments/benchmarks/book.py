"""How long the experiments take to rerun, and the pages to open, redraw and run code."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from experiments.benchmarks.page import duration, table
from gdlab.publishing import places, website

# Each figure's median over 21 redraws, with the layout that they cause.
REDRAW = """() => [...document.querySelectorAll("figure[data-live]")].map((figure) => {
  const stage = figure.querySelector(".stage");
  const times = Array.from({ length: 21 }, () => {
    const began = performance.now();
    stage.dispatchEvent(new Event("redraw"));
    stage.getBoundingClientRect();
    return performance.now() - began;
  });
  return times.sort((a, b) => a - b)[10];
})"""
FIRST_RUN = """(box) => new Promise((resolve) => {
  const began = performance.now();
  new MutationObserver(() => box.dataset.outcome && resolve(performance.now() - began))
    .observe(box, { attributes: true });
  box.querySelector("button.primary").click();
})"""
READY = """async () => {
  while (!document.documentElement.matches(".is-ready")) await new Promise(requestAnimationFrame);
  return performance.now();
}"""


def measurements(folder: Path) -> str:
    began = time.perf_counter()
    command = [sys.executable, "-m", "gdlab", "reproduce", "--out", str(folder / "results")]
    subprocess.run(command, check=True, capture_output=True)
    rows = [["`gdlab reproduce`, every experiment", duration(time.perf_counter() - began), ""]]
    for work, milliseconds in _in_the_browser(folder / "site").items():
        times = np.array(milliseconds) / 1000
        rows.append([work.format(len(times)), duration(np.median(times)), duration(times.max())])
    return table(["Work", "Median", "Slowest"], rows)


def _in_the_browser(site: Path) -> dict[str, list[float]]:
    website.build(site, places.BOOK_RESULTS)
    chromium = shutil.which(os.environ.get("GDLAB_BROWSER", "chromium"))
    quiet = contextlib.redirect_stderr(io.StringIO())  # the server logs every request
    loads, redraws, runs = [], [], []
    with quiet, website.server(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium)
        for path in [*site.glob("chapters/*"), *site.glob("*playground")]:
            address = f"http://127.0.0.1:{server.server_port}/{path.relative_to(site).as_posix()}/"
            with browser.new_page() as page:  # with nothing in its cache
                page.goto(address)
                loads.append(page.evaluate(READY))
                redraws += page.evaluate(REDRAW)
                runs += [box.evaluate(FIRST_RUN) for box in page.locator("[data-code]").all()[:1]]
        server.shutdown()
    return {
        "Opening each of {} pages, until its figures are live": loads,
        "Redrawing each of {} live figures, layout included": redraws,
        "The first Run of a code exercise, in each of {} chapters": runs,
    }
