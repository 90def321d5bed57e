"""A learner's first exercise, in a browser that is not Chromium."""

import time
import zipfile

BOX = "#exercise-estimate_gaussian"
HEADER = "import numpy as np\n\ndef estimate_gaussian(X):\n    "
RIGHT = HEADER + "return np.mean(X, axis=0), X.var(axis=0)"
SHIFT, ENTER = "\ue008", "\ue007"
PATIENCE_SECONDS = 180


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


class Page:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return wait_for(lambda: self.driver.find_elements("css selector", selector))[0]

    @property
    def code(self):
        self.find(f"{BOX} .cm-line")
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return "\n".join(self.driver.evaluate(script, f"{BOX} .cm-line"))

    def write(self, code):
        # Typed line breaks would be indented again, so the text goes in at once.
        script = """arguments[0].focus();
            getSelection().selectAllChildren(arguments[0]);
            document.execCommand("insertText", false, arguments[1]);"""
        self.driver.evaluate(script, self.find(f"{BOX} .cm-content"), code)
        wait_for(lambda: self.code == code)

    def press(self, label):
        button = self.driver.find_element("xpath", f"//button[.='{label}']")
        centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.driver.evaluate(centre, button)
        button.click()

    def result(self):
        return self.find(f"{BOX}[data-busy=false] .exercise-feedback").text

    def check(self, code):
        self.write(code)
        self.press("Check")
        return self.result()


def test_the_main_path(driver, address, tmp_path):
    page = Page(driver)
    driver.get(address + "book/anomaly/01_gaussian.html")
    assert "divides by m - 1" in page.check(HEADER + "return X.mean(0), X.var(0, ddof=1)")
    assert "not callable" in page.check(HEADER + "np.mean = 0\n    return np.mean(X)")

    page.write(RIGHT)
    page.find(f"{BOX} .cm-content").send_keys(SHIFT, ENTER)
    page.find(f"{BOX}[data-status=pass]")
    assert page.result() == "estimate_gaussian: correct", "the real data must not be skipped"

    assert "loop that never ends" in page.check(HEADER + "while True: pass")
    page.press("Check")
    page.press("Stop")
    assert page.result() == "You stopped it."

    page.write(RIGHT)
    driver.refresh()
    assert page.code == RIGHT

    page.press("Download my work")
    work = tmp_path / "my-work.zip"
    wait_for(lambda: zipfile.is_zipfile(work))
    driver.evaluate("localStorage.clear()")
    driver.refresh()
    assert "NotImplementedError" in page.code
    chooser = page.find("input[type=file]")
    driver.evaluate("arguments[0].hidden = false", chooser)
    chooser.send_keys(str(work))
    page.find(f"{BOX}[data-status=pass]")
    assert page.code == RIGHT

    # This is last, because WebKit goes on running it.
    page.write(HEADER + "return sum(range(10**12))")
    page.press("Check")
    time.sleep(4)
    page.press("Stop")
    is_webkit = "AppleWebKit" in driver.evaluate("return navigator.userAgent")
    assert ("close this tab" if is_webkit else "You stopped it.") in page.result()
    assert driver.evaluate("return sessionStorage.faults") is None
