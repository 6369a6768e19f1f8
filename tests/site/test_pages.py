import json

import pytest
from accessibility import violations
from live_figures import resize
from site_pages import CHAPTERS, PAGES, read, weight

HAS_SEARCH = "performance.getEntriesByType('resource').some(e => e.name.includes('workers/search'))"


def assert_fits_and_is_accessible(page, width, scheme):
    assert page.evaluate("document.body.dataset.mdColorScheme") == scheme
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not violations(page), (width, scheme)


@pytest.mark.parametrize("path", [*PAGES, "scripts/two_steps/"])
def test_a_page_is_light_fits_the_screen_and_is_accessible(visit, site_url, site_folder, path):
    page = visit(path, 1280, "light")
    if path in [*CHAPTERS, "whole-book/"]:
        page.wait_for_function(HAS_SEARCH)  # no event awaits it
        assert weight(page, site_url, site_folder) < 250_000

    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    resize(page, {"width": 1280, "height": 900})
    assert_fits_and_is_accessible(page, 1280, "default")

    page.emulate_media(color_scheme="dark")
    page.evaluate("document.querySelector('[title=\"Switch to dark\"]').click()")
    resize(page, {"width": 360, "height": 900})
    assert_fits_and_is_accessible(page, 360, "slate")


@pytest.mark.parametrize(
    ("width", "opener"), [(1280, "[name=query]"), (360, ".md-header [for=__search]")]
)
def test_search_finds_a_chapter(visit, width, opener):
    page = visit(CHAPTERS[0], width)
    page.locator(opener).first.click()
    page.locator("[name=query]").press_sequentially("valley")
    page.locator(".md-search-result a[href*='long-valley']").first.wait_for()
    assert "matching" in page.inner_text(".md-search-result__meta")


def test_figures_change_colour_in_the_dark(visit):
    fill = "getComputedStyle(document.querySelector('figure .panel text')).fill"
    light, dark = (visit(CHAPTERS[0], scheme=scheme).evaluate(fill) for scheme in ("light", "dark"))
    assert light != dark


@pytest.mark.parametrize("path", CHAPTERS)
def test_every_figure_has_a_caption_an_alternative_and_a_command(site_folder, path):
    figures = read(site_folder, path).select("article figure")
    assert figures
    for figure in figures:
        assert figure.select_one("[role=img]")["aria-label"]
        assert figure.select_one("figcaption strong").text
        assert figure.select_one(".command").text.strip().startswith("gdlab reproduce ")


def test_every_glossary_term_is_defined_in_the_chapter_that_it_names(site_folder):
    defined = {
        (link["href"].split("#")[1], f"../{path}index.html#{link['id']}")
        for path in CHAPTERS
        for link in read(site_folder, path).select("a.term")
    }
    entries = read(site_folder, "glossary").select("article dt")
    assert {(term["id"], term.find_next("dd").a["href"]) for term in entries} == defined


@pytest.mark.parametrize("path", [page for page in PAGES if page.startswith("notebooks/")])
def test_a_notebook_is_run_and_can_be_downloaded(site_folder, path):
    page = read(site_folder, path)
    assert page.select(".output svg")
    download = site_folder / path / page.select_one("a[download]")["href"]
    cells = json.loads(download.read_bytes())["cells"]
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
    pictures = [set(each) for each in shown].count({"image/png", "text/plain"})
    in_html = sum("".join(each.get("text/html", "")).count("<svg") for each in shown)
    assert pictures + in_html == len(page.select(".output svg"))


def test_a_printed_chapter_shows_its_proofs_and_only_the_answers_that_are_open(visit):
    page = visit("chapters/convexity/")
    page.locator(".answer > summary").first.click()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")  # at which the theme opens every fold
    page.emulate_media(media="print")
    assert page.locator(".proof > p").first.is_visible()
    assert page.locator(".answer:visible").count() == 1
    assert page.locator(".hint:visible").count() == 0
