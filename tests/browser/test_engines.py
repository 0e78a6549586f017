"""A match with every hint, on small screens, in the engines that Playwright cannot drive here."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.pages import LAYOUT_FAULTS, ROUND_WITH_HINTS, SMALLEST
from tests.support.patience import PATIENCE

pytestmark = pytest.mark.engines


def firefox(need, stack):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    driver = need("geckodriver")
    # conda-forge keeps the real program in a folder of its own.
    options.binary_location = shutil.which("firefox", path=Path(driver).parent / "FirefoxApp") or need(
        "firefox"
    )
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(need, stack):
    driver = need("WebKitWebDriver")
    screen = stack.enter_context(
        subprocess.Popen([need("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
    )
    stack.callback(screen.terminate)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env))


@pytest.fixture(params=[webkit, firefox])
def engine(request, need, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with ExitStack() as stack:
        yield stack.enter_context(request.param(need, stack))


def resize(engine, width, height):
    frame = engine.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
    engine.set_window_size(width + frame[0], height + frame[1])
    engine.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")


def until(engine, condition):
    return WebDriverWait(engine, PATIENCE, 0.05, [StaleElementReferenceException]).until(condition)


def tap(engine, label):
    ready = f"//button[not(@aria-disabled)][contains(., '{label}') or contains(@aria-label, '{label}')]"
    until(engine, lambda _: engine.find_element("xpath", ready).click() or True)


def see(engine, text):
    until(engine, lambda _: re.search(text, engine.find_element("id", "app").text))


def test_a_match_with_every_hint_stays_readable(machine, engine):
    deal = machine.write("deal.txt", "Ada: KH KS 2C\nBen: 7D 2D 3C")
    engine.get(f"http://{machine.server('--deal', deal, '--game', 'product', '--rounds', 1).address}")
    until(engine, lambda _: engine.find_element("tag name", "input")).send_keys("Ada", webdriver.Keys.ENTER)
    see(engine, "Choose your animal")
    for button in "fox", "More games", "Play the computer":
        tap(engine, button)
    for button, text in ROUND_WITH_HINTS:
        tap(engine, button)
        see(engine, text)
        for size in SMALLEST:
            resize(engine, *size)
            assert engine.execute_script(LAYOUT_FAULTS) == [], (text, size)
    tap(engine, "Ada: ")
    see(engine, "Ada wins!")
