"""Chromium on the page of a server that each test has to itself."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from served import BINARY, KEY, serving

SECTIONS = ["Jobs", "Disagreements", "Requests", "Inbox", "Methods", "Chat", "Memory", "Spaces", "Mind"]
AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True, "color_scheme": "dark"}

expect.set_options(timeout=30_000)


class InBrowser(unittest.TestCase):
    device = DESKTOP

    @classmethod
    def setUpClass(cls):
        playwright = cls.enterClassContext(sync_playwright())
        # Chromium's sandbox refuses to run as root. With no Chromium on the path, Playwright takes its own.
        options = {"executable_path": shutil.which("chromium"), "chromium_sandbox": os.geteuid() != 0}
        cls.browser = cls.enterClassContext(playwright.chromium.launch(**options))

    def prepare(self, home):
        """Fills the home before the server starts."""

    def setUp(self):
        self.url, self.options = self.enterContext(serving(prepare=self.prepare))
        self.page = self.enterContext(self.browser.new_context(**self.device)).new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        self.page.on("request", lambda sent: self.url in sent.url or self.faults.append(sent.url))
        self.page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))

    def sign_in(self, section="jobs"):
        self.page.goto(f"{self.url}/#/{section}")
        self.enter("API key", KEY)
        expect(self.page.get_by_role("heading", name="Open a mind")).to_have_count(0)

    def habitus(self, *args):
        subprocess.run([BINARY, *self.options, *args], check=True, capture_output=True)

    def configure(self, settings):
        (Path(self.options[1]) / "config.toml").write_text(settings)

    def check_access(self):
        """Nothing is wider than the screen, names a command, or is a serious finding of axe."""
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run().then((result) => result.violations)")
        serious = [own for own in found if own["impact"] in ("serious", "critical")]
        self.assertEqual([(own["id"], own["nodes"][0]["html"]) for own in serious], [], self.page.url)
        width = self.page.evaluate("document.documentElement.scrollWidth")
        self.assertEqual(width, self.device["viewport"]["width"], self.page.url)
        expect(self.page.locator("main")).not_to_contain_text("`habitus")

    def tearDown(self):
        self.assertEqual(self.faults, [])

    def post(self, path, body):
        reply = self.page.request.post(f"{self.url}/v1/{path}", data=body, headers={"authorization": f"Bearer {KEY}"})
        self.assertEqual(reply.status, 200, reply.text())
        return reply.json()

    def enter(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def visit(self, section):
        self.page.get_by_role("navigation").get_by_role("link", name=section).click()
        expect(self.page.get_by_role("heading", name=section, level=1)).to_be_visible()

    def ask(self, text, answer):
        cards = self.page.get_by_role("log").get_by_role("article")
        card = cards.nth(cards.count())
        self.enter("Message", text)
        expect(card).to_contain_text(answer)
        expect(card.get_by_role("button", name="Stop")).to_have_count(0)
        return card

    def drop(self, text):
        files = self.page.evaluate_handle(
            "text => { const t = new DataTransfer(); t.items.add(new File([text], 'prices.csv')); return t; }", text
        )
        self.page.dispatch_event("main", "drop", {"dataTransfer": files})
