"""Retakes the README's picture of the review page: PYTHONPATH=tests python -m page.screenshot"""

from pathlib import Path

from support.browser import DESKTOP, chromium, visit
from support.server import serve

ROOT = Path(__file__).parents[2]


def main():
    with (
        serve(models="default") as server,
        chromium() as browser,
        visit(browser, server.url, **DESKTOP, device_scale_factor=1.5) as page,
    ):
        page.set_input_files("#file", ROOT / "examples" / "debate.txt")
        page.locator(".claim > button").nth(1).click()
        page.wait_for_selector(".reduced")
        page.mouse.move(0, 0)
        page.screenshot(path=ROOT / "docs" / "images" / "review-page.png")


if __name__ == "__main__":
    main()
