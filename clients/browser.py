"""Chromium, for the tests of the page."""

import os
import shutil
import unittest

from playwright.sync_api import sync_playwright


class InBrowser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        playwright = cls.enterClassContext(sync_playwright())
        # Chromium's sandbox refuses to run as root. With no Chromium on the path, Playwright takes its own.
        options = {"executable_path": shutil.which("chromium"), "chromium_sandbox": os.geteuid() != 0}
        cls.browser = cls.enterClassContext(playwright.chromium.launch(**options))
