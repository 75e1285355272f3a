"""The main path in Firefox. Playwright drives only its own build of that browser, so Selenium does here."""

import json
import shutil

import pytest
from support.browser import PATIENCE_MS
from support.command import CLAIM, OTHER_CLAIM
from support.editor import DEBATE, rows
from support.server import wait_for

FIREFOX, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")

pytestmark = [pytest.mark.system, pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs Firefox and geckodriver")]


class Firefox:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def shows(self, selector, expected):
        """Wait until the elements have these texts or values."""
        from selenium.webdriver.support.wait import WebDriverWait

        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.value ?? one.textContent)"
        patience = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05)
        patience.until(lambda driver: driver.execute_script(script, selector) == expected, f"{selector}: {expected}")

    def export(self, scope, name, format=None):
        self.find("#export").click()
        for choice in filter(None, (scope, format)):
            self.find(f"#export-form [value={choice}]").click()
        self.find("#export-form .primary").click()
        file = self.downloads / name
        wait_for(lambda: file.exists() and file.stat().st_size and not list(self.downloads.glob("*.part")))
        return file


@pytest.fixture
def firefox(tmp_path):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        yield Firefox(driver, tmp_path)


def test_decide_reload_share_between_tabs_and_hand_on(firefox, server, tmp_path):
    from selenium.webdriver import Keys

    driver = firefox.driver
    (file := tmp_path / "debate.txt").write_text(DEBATE)
    driver.get(server.url)
    firefox.shows("#first-model", ["default"])
    firefox.find("#file").send_keys(str(file))
    firefox.shows("#title", ["debate.txt"])

    firefox.find("#search").send_keys("rents")
    firefox.shows(".claim mark", ["Rents"])
    firefox.find("#clear").click()
    firefox.find("#transcript [data-index='1']").click()
    firefox.shows(".claim.open .words", [CLAIM])
    for keys in ("a", "Ana" + Keys.ENTER, "s", "Dr. Moreno" + Keys.ENTER):
        firefox.press(keys)
    driver.refresh()
    firefox.shows(".claim.kept :is(.meta bdi, input)", ["Dr. Moreno", "Ana"])

    first, address = driver.current_window_handle, driver.current_url
    driver.switch_to.new_window("tab")
    driver.get(address)
    firefox.shows("#kept-count", ["1"])
    firefox.find(".claim[data-index='4'] button.dismissed").click()
    driver.switch_to.window(first)
    firefox.shows(".claim.dismissed .words", [OTHER_CLAIM])
    driver.back()
    firefox.shows("#reviews bdi", ["debate.txt"])
    driver.forward()
    wait_for(firefox.find("#export").is_displayed)

    [row] = rows(firefox.export("kept", "debate-assignments.csv", "csv"))
    assert (row["text"], row["speaker"], row["assignee"]) == (CLAIM, "Dr. Moreno", "Ana")
    shared = firefox.export("review", "debate.checkworthy.json")
    assert json.loads(shared.read_text())["version"] == 1
    firefox.find("#tools a").click()
    firefox.find("#file").send_keys(str(shared))
    wait_for(lambda: "#review=" in driver.current_url and driver.current_url != address)
    firefox.shows(".claim.kept input", ["Ana"])
