"""Take the README's picture of the built site's home page, part of the way through its descent."""

import os
import shutil

from playwright.sync_api import sync_playwright

from gdlab.publishing.places import BOOK

with sync_playwright() as playwright:
    chromium = shutil.which(os.environ.get("GDLAB_BROWSER", "chromium"))
    browser = playwright.chromium.launch(executable_path=chromium)
    page = browser.new_page(viewport={"width": 1280, "height": 678})
    page.goto((BOOK / "site" / "index.html").as_uri())
    page.wait_for_function(
        "document.querySelector('.player .reading')?.textContent.replace(/\\D/g, '') >= 300"
    )
    page.screenshot(path=BOOK / "docs" / "assets" / "site.png")
