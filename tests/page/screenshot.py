"""Retakes the README's picture of the review page: PYTHONPATH=tests python -m page.screenshot"""

from pathlib import Path
from tempfile import TemporaryDirectory

from support.browser import chromium, expect, visit
from support.editor import button, keep
from support.fact_checks import ARCHIVE, EXAMPLES
from support.server import serve

from checkworthy.fact_checks import build_index, read_archive

ROOT = Path(__file__).parents[2]


def main():
    with TemporaryDirectory() as folder:
        build_index(read_archive([ARCHIVE]).fact_checks, index := Path(folder, "index"))
        with (
            serve(models="default", fact_checks=index) as server,
            chromium() as browser,
            visit(browser, server.url, viewport={"width": 1360, "height": 880}, device_scale_factor=1.5) as page,
        ):
            page.set_input_files("#file", EXAMPLES / "debate.txt")
            cards = page.locator(".claim")
            keep(page, cards.first.locator(".words").text_content(), "Data desk", "Ask the city for the figures")
            button(cards.nth(1), "More").click()
            page.wait_for_selector(".word")
            expect(page.locator("#said")).to_be_empty()
            page.locator("#title").click()
            page.screenshot(path=ROOT / "docs" / "images" / "review-page.png")


if __name__ == "__main__":
    main()
