"""Two members at one desk, each in a browser of their own."""

import io
import re
import wave
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest
from support.browser import DESKTOP, PHONE, chromium, expect, visit
from support.command import CLAIM, OTHER_CLAIM
from support.editor import (
    DEBATE,
    DISMISSED,
    KEPT,
    THIRD_CLAIM,
    button,
    claim,
    drop,
    export,
    keep,
    name_speaker,
    paste,
    records,
    review,
    rows,
    show_list,
)
from support.newsroom import HOSPITALS, add
from support.postgres import postgres
from support.server import serve

from checkworthy.desk import Desk

pytestmark = pytest.mark.system


class Newsroom:
    """A service with a desk, and what a script does there as Ana. Where there are two replicas, Bo has the second."""

    def __init__(self, replicas, desk):
        self.server, self.replicas, self.desk = replicas[0], replicas, desk
        self.keys = {name: desk.invite(name) for name in ("Ana", "Bo")}

    def ask(self, method, path, **body):
        headers = {"x-api-key": self.keys["Ana"]}
        return (
            self.server.client.request(method, f"/v1/desk/{path}", headers=headers, json=body or None)
            .raise_for_status()
            .json()
        )

    def add(self, text=DEBATE, title="Debate", date="2026-05-01"):
        return self.ask("POST", "transcripts", text=text, title=title, date=date)["id"]

    @contextmanager
    def visit(self, browser, name, **device):
        with visit(browser, self.replicas[-(name == "Bo")].url, **device or DESKTOP) as page:
            expect(page.get_by_role("alert")).to_contain_text("needs your own key")
            page.get_by_label("API key").fill(self.keys[name])
            button(page, "Use key").click()
            expect(page.locator("#title")).to_have_text("The desk’s claims")
            yield page


@contextmanager
def running(location, replicas):
    with ExitStack() as stack:
        servers = [stack.enter_context(serve("--desk", location, models="default")) for _ in range(replicas)]
        yield Newsroom(servers, stack.enter_context(Desk(location)))


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    with running(str(tmp_path_factory.mktemp("desk") / "desk.db"), replicas=1) as newsroom:
        yield newsroom


@pytest.fixture
def on_postgres():
    with postgres() as database, running(database.new_database(), replicas=2) as newsroom:
        yield newsroom


@pytest.fixture
def newsroom(request):
    newsroom = request.getfixturevalue(getattr(request, "param", "on_sqlite"))
    for transcript in newsroom.ask("GET", "transcripts")["results"]:
        newsroom.ask("DELETE", f"transcripts/{transcript['id']}")
    return newsroom


@pytest.fixture(scope="module")
def second_browser(browser):
    with chromium(beside=browser) as second:
        yield second


@pytest.fixture
def ana(browser, newsroom):
    with newsroom.visit(browser, "Ana") as page:
        yield page


@pytest.fixture
def bo(second_browser, newsroom):
    with newsroom.visit(second_browser, "Bo") as page:
        yield page


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved on the desk")


def opened(page, text):
    button(claim(page, text), "More").click()
    return page.locator(".claim.open")


def test_a_break_misses_nothing_and_two_edits_of_one_field_lose_neither(ana, bo, newsroom):
    newsroom.add()
    keep(ana, CLAIM)
    expect(claim(bo, CLAIM)).to_have_class(KEPT)
    bo.route("**/v1/desk/**", lambda route: route.abort())
    bo.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # Drops the stream that is open.
    expect(bo.locator("#saving")).to_have_text("Reconnecting…")
    claim(bo, CLAIM).get_by_label("Note").fill("Ask the tenants")
    expect(bo.locator("#saving")).to_have_text("Not saved")
    claim(ana, CLAIM).get_by_label("Note").fill("Ask the landlords")
    button(claim(ana, OTHER_CLAIM), "Dismiss").click()
    saved(ana)

    bo.unroute("**/v1/desk/**")
    expect(claim(bo, OTHER_CLAIM)).to_have_class(DISMISSED)
    expect(claim(bo, CLAIM).locator(".disputes li span")).to_have_text(
        ["Ask the landlords (Ana)", "Ask the tenants (you)"]
    )
    expect(claim(ana, CLAIM).get_by_label("Note")).to_have_value("Ask the landlords")
    button(bo, "Choose Ask the tenants").click()
    expect(claim(ana, CLAIM).get_by_label("Note")).to_have_value("Ask the tenants")
    saved(bo)
    button(ana, "Undo").click()
    expect(claim(bo, OTHER_CLAIM)).to_have_class("claim")


def test_a_days_work(ana, newsroom):
    newsroom.add(f"WEN: {CLAIM}\nMORENO: No.\nWEN: Yes.", "Interview", "2026-04-20")
    ana.get_by_role("link", name="Transcripts").click()
    ana.locator("#first-name").fill("Debate")
    ana.locator("#first-date").fill("2026-05-01")
    paste(ana, DEBATE)
    expect(ana.locator("#title")).to_have_text("Debate")
    name_speaker(ana, button(claim(ana, OTHER_CLAIM), "O'NEIL"), "Derek", "This turn")
    ana.locator("#transcript").get_by_text("Good night.").click()
    keep(ana, "Good night.", "Bo")
    saved(ana)

    ana.get_by_role("link", name="Claims").click()
    words = ana.locator(".claim .words")
    expect(claim(ana, OTHER_CLAIM).locator(".meta")).to_contain_text(re.compile("Derek.*New"))
    expect(claim(ana, OTHER_CLAIM).locator(".source")).to_contain_text("Debate")
    expect(claim(ana, CLAIM).locator(".fresh")).to_have_count(0)
    ana.get_by_label("Assigned to").fill("Bo")
    expect(words).to_have_text(["Good night."])
    button(ana, "Clear filters").click()
    expect(claim(ana, CLAIM)).to_be_visible()
    ana.get_by_label("Search").fill("rent")
    expect(words).to_have_text([CLAIM])
    button(ana, "Watch this").click()
    ana.reload()
    card = opened(ana, CLAIM)
    expect(card.locator(".times .meta")).to_have_text([re.compile("MORENO.*Debate"), re.compile("WEN.*Interview")])
    expect(card.locator(".plot")).to_be_visible()
    button(card, "Record the check").click()
    ana.get_by_label("Rating").fill("Half true")
    ana.get_by_label("Link to the check").fill("https://example.org/rents")
    button(ana, "Save").click()
    expect(card.locator(".history")).to_contain_text("Ana set the rating to “Half true”")

    again = newsroom.add(f"LEE: {CLAIM}\nWEN: No.\nLEE: {CLAIM}", "Rally", "2026-05-02")
    expect(ana.locator("#watches")).to_contain_text(re.compile(r"rent.*\d new"))
    expect(ana.locator("#most-said")).to_contain_text("checked: Half true")
    ana.locator("#most-said").get_by_role("link", name=CLAIM).click()
    expect(ana.locator(".claim.open .times li")).to_have_count(4)
    ana.goto(f"{newsroom.server.url}/#transcript={again}")
    expect(ana.locator("#title")).to_have_text("Rally")
    expect(claim(ana, CLAIM)).to_contain_text("The desk checked this claim: Half true")

    ana.get_by_role("link", name="Claims").click()
    expect(claim(ana, THIRD_CLAIM)).to_be_visible()
    [row] = rows(export(ana, "Assignment sheet", "CSV"))
    assert (row["text"], row["assignee"]) == ("Good night.", "Bo")
    assert {one["text"]: one["label"] for one in records(export(ana, "Labels"))} == {"Good night.": 1, CLAIM: 1}


def test_a_long_list_comes_in_pages_is_searched_by_meaning_and_closes_on_signing_out(ana, newsroom):
    add(newsroom.desk, "2026-05-01", f"LEE: {HOSPITALS}", *(f"WEN: Rents rose {n} percent." for n in range(2, 40)))
    newsroom.desk.decide(newsroom.desk.claims(search="nurses")[0].id, assignee="Bo")
    ana.get_by_role("link", name="Transcripts").click()
    drop(ana, "2026-04-20-interview.txt", f"WEN: {OTHER_CLAIM}")
    expect(ana.locator("#date")).to_have_value("2026-04-20")
    ana.get_by_role("link", name="Claims").click()
    expect(ana.locator(".claim")).to_have_count(30)
    expect(claim(ana, HOSPITALS).get_by_label("Assign to")).to_be_visible()
    button(ana, "Show more").click()
    expect(ana.locator(".claim")).to_have_count(40)

    ana.get_by_role("combobox", name="Order").select_option("repeats")
    ana.get_by_label("By meaning").check()
    expect(ana.locator(".claim")).to_have_count(30)
    ana.get_by_label("Search").press_sequentially("clinics shut, nurses laid off")
    expect(ana.locator(".claim .words").first).to_have_text(HOSPITALS)
    expect(claim(ana, "Rents rose 2 percent.")).to_have_count(0)
    ana.go_back()
    expect(ana.locator("#title")).to_have_text("2026-04-20-interview.txt")

    button(ana, "Ana").click()
    button(ana, "Sign out").click()
    expect(ana.get_by_role("alert")).to_contain_text("needs your own key")
    assert "Unemployment" not in ana.content()
    button(ana, "Close").click()
    button(ana, "Sign in to the desk").click()
    expect(ana.get_by_label("API key")).to_be_focused()


def test_a_claim_is_split_and_joined_and_a_forgotten_transcript_leaves_every_screen(ana, bo, newsroom):
    newsroom.add(f"WEN: {CLAIM}\nMORENO: No.\nWEN: Yes.", "Interview", "2026-04-20")
    bo.goto(f"{newsroom.server.url}/#transcript={newsroom.add()}")
    expect(bo.locator("#title")).to_have_text("Debate")
    expect(claim(bo, CLAIM)).to_contain_text("Said 2 times")
    expect(claim(ana, THIRD_CLAIM)).to_be_visible()
    button(opened(ana, CLAIM).locator(".times li").first, "Not the same claim").click()
    expect(ana.locator("#said")).to_contain_text("Split off")
    expect(claim(bo, CLAIM)).not_to_contain_text("Said 2 times")
    button(ana.locator(".claim.open"), "Join with another claim").click()
    button(claim(ana, CLAIM), "More").click()
    ana.get_by_role("button", name="Join with “").click()
    expect(claim(ana, CLAIM)).to_have_count(1)
    expect(claim(bo, CLAIM)).to_contain_text("Said 2 times")

    ana.get_by_role("link", name="Transcripts").click()
    ana.on("dialog", lambda question: question.accept())
    button(ana, "Forget Debate on the desk").click()
    for page in (ana, bo):
        expect(page.locator("#desk-transcripts bdi")).to_have_text(["Interview"])
        assert "Unemployment" not in page.content()


def test_a_review_stays_in_the_browser_until_it_is_added_to_the_desk(ana, newsroom):
    ana.get_by_role("link", name="Transcripts").click()
    ana.get_by_label("Add it to the desk").uncheck()
    review(ana)
    keep(ana, CLAIM, "Bo")
    assert newsroom.ask("GET", "transcripts")["results"] == []
    ana.get_by_role("link", name="Transcripts").click()
    button(ana, "Add debate.txt to the desk").click()
    saved(ana)
    expect(claim(ana, CLAIM).get_by_label("Assign to")).to_have_value("Bo")


def test_a_key_lasts_for_the_tab_and_a_revoked_one_closes_the_desk(browser, newsroom):
    newsroom.add()
    name = "Cy"
    key = newsroom.keys[name] = newsroom.desk.invite(name)
    with newsroom.visit(browser, name, **PHONE) as page:
        page.on("request", lambda request: key in request.url and pytest.fail("The key is in an address"))
        page.reload()
        expect(claim(page, CLAIM)).to_be_visible()
        assert page.evaluate("localStorage.length") == 0
        show_list(page, "This week")
        assert page.eval_on_selector("html", "page => page.scrollWidth") == PHONE["viewport"]["width"]
        newsroom.desk.revoke(name)
        expect(page.get_by_role("alert")).to_contain_text("did not accept")
        assert "Unemployment" not in page.content()
        assert page.evaluate("sessionStorage.length") == 0


def test_a_members_own_recording_plays_from_a_claim_and_is_sent_nowhere(ana, newsroom):
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * 90)
    ana.goto(f"{newsroom.server.url}/#transcript={newsroom.add()}")
    expect(ana.locator("#title")).to_have_text("Debate")
    ana.on("request", lambda request: request.method == "GET" or pytest.fail(f"Sent to {request.url}"))
    ana.set_input_files("#recording-file", {"name": "a.wav", "mimeType": "audio/wav", "buffer": sound.getvalue()})
    claim(ana, OTHER_CLAIM).locator(".play").click()
    ana.wait_for_function("() => { const { paused, played } = player; return !paused && played.length }")
    assert ana.evaluate("player.played.start(0)") == pytest.approx(69, abs=0.1)
    claim(ana, THIRD_CLAIM).locator(".play").click()
    expect(ana.locator("#said")).to_contain_text("ends at 0:01:30")
    ana.set_input_files("#recording-file", {"name": "b.mp3", "mimeType": "audio/mpeg", "buffer": b"no sound"})
    expect(ana.locator("#said")).to_contain_text("cannot play")
    expect(ana.locator(".play")).to_have_count(0)


@pytest.mark.parametrize("newsroom", ["on_sqlite", "on_postgres"], indirect=True)
def test_a_claim_arrives_live_is_kept_by_one_member_and_shows_as_kept_to_the_other(ana, bo, newsroom):
    feed, numbers = newsroom.ask("POST", "live", title="Tonight", date="2026-05-02")["id"], count(1)

    def say(*turns, **options):
        newsroom.ask(
            "POST", f"live/{feed}", number=next(numbers), text="".join(f"{turn}\n" for turn in turns), **options
        )

    for page in (ana, bo):
        page.locator("#on-air").get_by_role("link", name="Tonight").click()
        expect(page.locator("#live")).to_be_visible()
    say("WEN: Good evening to you all.", f"MORENO: {CLAIM}", "WEN: Thank you very much.")
    keep(ana, CLAIM, "Bo")
    expect(claim(bo, CLAIM)).to_have_class(KEPT)
    expect(claim(bo, CLAIM).get_by_label("Assign to")).to_have_value("Bo")
    expect(claim(bo, CLAIM)).to_contain_text("Kept by Ana")

    # Better claims and a repeat come while Bo types. His field stays put, and the transcript goes on without him.
    note = claim(bo, CLAIM).get_by_label("Note")
    note.press_sequentially("Which ")
    place = note.bounding_box()
    say(f"WEN: {THIRD_CLAIM}", f"MORENO: {CLAIM}", *["WEN: Thank you.", "MORENO: Please go on."] * 15, "WEN: Good.")
    expect(bo.locator("#latest")).to_contain_text(THIRD_CLAIM)
    expect(claim(bo, CLAIM).first).to_contain_text("Also said once")
    bo.keyboard.type("rents?")
    assert note.bounding_box() == pytest.approx(place, abs=1)
    expect(bo.locator("#transcript .turn").last).to_be_in_viewport()
    expect(claim(ana, CLAIM).get_by_label("Note")).to_have_value("Which rents?")

    # Ana reads back, and is left there.
    ana.locator("#transcript").evaluate("pane => pane.scrollTo(0, 0)")
    expect(ana.locator("#follow")).to_be_visible()
    say(f"MORENO: {OTHER_CLAIM}", "WEN: Good night.")
    expect(claim(ana, OTHER_CLAIM)).to_be_visible()
    expect(ana.locator("#transcript .turn").first).to_be_in_viewport()
    ana.locator("#follow").click()
    expect(ana.locator("#transcript .turn").last).to_be_in_viewport()
    bo.on("dialog", lambda question: question.accept())
    button(bo, "End the feed").click()
    expect(ana.locator("#live")).to_be_hidden()
    button(ana, "Sort in 3 new").click()
    best = [one["text"] for one in newsroom.ask("GET", f"transcripts/{feed}")["claims"]]
    expect(ana.locator(".claim .words")).to_have_text(best)
