"""How long the review page's main thread works for each action, on one debate and on a whole season of them.

python -m benchmarks.review_page
"""

import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.common import DATA, DEBATE, save
from tests.support.browser import DESKTOP, chromium, expect, visit
from tests.support.server import serve

SEASON = DATA / "transcripts" / "debates_2020.csv"
REPEATS = 3
_PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def measure(page: Any, file: Path) -> dict[str, Any]:
    """Milliseconds of the main thread's CPU time until the next frame, which a busy machine hardly changes."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    def cost(action: Callable[[int], object], repeats: int = REPEATS) -> int:
        costs = []
        for turn in range(repeats):
            start = worked()
            action(turn)
            page.evaluate(_PAINTED)
            costs.append(worked() - start)
        return round(1000 * statistics.median(costs))

    def click(selector: str) -> None:
        page.eval_on_selector(selector, "control => control.click()")

    def reopen(_: int) -> None:
        click("#reviews a")
        page.wait_for_function("() => !document.getElementById('review').hidden")

    page.set_input_files("#file", file)
    expect(page.locator("#title")).to_have_text(file.name)
    expect(page.locator("#saving")).to_have_text("Saved on this device")
    page.goto(page.url.partition("#")[0])
    page.wait_for_selector("#reviews a")
    costs = {"open_saved_review": cost(reopen, 1)}
    click("[data-list=flagged]:is(button)")
    costs |= {
        "keep": cost(lambda _: page.keyboard.press("k")),
        "move_threshold": cost(lambda turn: page.fill("#threshold", f"0.{turn + 3}")),
        "leave_speaker_out": cost(lambda _: click(".speaker input")),
        "jump_on_timeline": cost(lambda turn: page.mouse.click(300 + 400 * turn, 140)),
        "first_word_filter": cost(lambda _: page.fill("#search", "tax"), 1),
        "word_filter": cost(lambda turn: page.fill("#search", ("war", "the", "health care")[turn])),
    }
    return {"summary": page.text_content("#summary"), "main_thread_ms": costs}


def main() -> None:
    figures = {}
    with serve(models="default") as server, chromium() as browser:
        for file in (DEBATE, SEASON):
            with visit(browser, server.url, **DESKTOP) as page:
                figures[file.name] = measure(page, file)
    save("review_page", figures)


if __name__ == "__main__":
    main()
