"""The page's main jobs, at desktop and phone size: seeing a job, judging disagreements, and finding a request."""

import atexit
import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from backend import PROSE
from browser import PHONE, SECTIONS, InBrowser
from served import BINARY, KEY, running, scripted_backend, user

BOX_OFFICE = "You are a helpful assistant. Quote the price of seats."
NAME = "Quote the price of seats"
COUNTS = [2, 1990, *(2 + at * 389 % 1987 for at in range(2, 150))]


def order(count):
    turns = [{"role": "system", "content": BOX_OFFICE}, *user(f"What do {count} seats cost?")]
    return {"model": "m", "user": f"buyer-{count}", "messages": turns}


@cache
def lived_in_home():
    """Its one job has a method on trial, which has too few checks for the default ceiling."""
    home = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, home)
    Path(home, "config.toml").write_text("[prices]\n'*' = { input = 1000, output = 1000 }")
    with scripted_backend() as backend, running(["--home", home, "--backend", backend]) as url:
        for count in COUNTS:
            body = json.dumps(order(count)).encode()
            urlopen(Request(f"{url}/v1/chat/completions", body, {"authorization": f"Bearer {KEY}"})).close()
    subprocess.run([BINARY, "--home", home, "--no-model", "dream"], check=True, capture_output=True)
    return home


class OnADesktop(InBrowser):
    def prepare(self, home):
        shutil.copytree(lived_in_home(), home, dirs_exist_ok=True)

    def test_a_higher_ceiling_is_tried_and_taken_and_the_job_then_saves_before_ones_eyes(self):
        self.sign_in("")
        job = self.page.get_by_role("article", name=NAME)
        expect(job).to_contain_text("Learning")
        expect(job).to_contain_text("Next step: keep sending requests")
        slider = job.get_by_role("slider", name="Error ceiling")
        for _ in range(4):
            slider.press("ArrowRight")
        expect(job).to_contain_text("At 10%, it could answer about")
        self.press("Use 10%")
        expect(job).to_contain_text("Saving")
        for count in range(1000, 1040):
            self.post("chat/completions", order(count))
        expect(job).to_contain_text("of 190, worth")
        expect(job).to_contain_text("the model differed in 0 of")
        expect(job.get_by_role("img")).to_have_count(2)
        self.check_access()

        job.get_by_role("link", name=NAME).click()
        self.enter("Name. Leave it empty for one from the instructions", "Box office")
        expect(self.page.get_by_role("heading", name="Box office")).to_be_visible()
        self.page.get_by_role("combobox").select_option("shadow")
        self.press("Set the mode")
        expect(self.page.get_by_role("article")).to_contain_text("It is in shadow mode.")
        self.check_access()
        self.press("Switch to auto")
        expect(self.page.get_by_role("article")).not_to_contain_text("shadow")

    def test_disagreements_are_judged_by_keyboard_and_the_verdicts_teach(self):
        self.sign_in("disagreements")
        card, keys = self.page.get_by_role("article"), self.page.keyboard
        for at, count in enumerate([1173, 782, 391], start=1):
            self.post("chat/completions", order(count))
            expect(self.page.get_by_role("status")).to_have_text(f"{at} of {at}")
        # The one that was being read has stayed.
        expect(card).to_contain_text("1173 seats")
        self.check_access()
        keys.type("kk")
        expect(card).to_contain_text("391 seats")
        keys.press("2")
        expect(card).to_contain_text("782 seats")
        keys.press("u")
        expect(card).to_contain_text("391 seats")
        keys.type("123")
        card.get_by_label("The right answer").fill("Sold out")
        keys.press("Tab")
        keys.press("Enter")
        expect(self.page.get_by_text("No disagreement waits")).to_be_visible()
        expect(self.page.get_by_text("Learning from")).to_have_count(0)
        replies = [self.post("chat/completions", order(count)) for count in (391, 782, 1173)]
        self.assertEqual([own["choices"][0]["message"]["content"] for own in replies], ["$6650", "$14294", "Sold out"])
        self.assertEqual([own["usage"]["total_tokens"] for own in replies], [0, 0, 0])

    def test_a_request_is_found_and_back_keeps_the_place(self):
        self.sign_in("requests")
        cards = self.page.get_by_role("article")
        refused = {"model": "m", "messages": user("Refuse this")}
        self.page.request.post(f"{self.url}/v1/chat/completions", data=refused, headers={"x-api-key": KEY})
        expect(cards.first).to_contain_text("the prompt is too long")
        expect(cards.nth(1)).to_contain_text("The model answered because")
        cards.nth(9).get_by_role("link", name=NAME).scroll_into_view_if_needed()
        self.page.wait_for_function("new Promise((done) => requestAnimationFrame(() => done(scrollY)))")
        cards.nth(9).get_by_role("link", name=NAME).click()
        expect(self.page.get_by_role("heading", name=NAME)).to_be_visible()
        self.post("chat/completions", order(77))
        self.page.go_back()
        expect(cards.nth(9)).to_be_in_viewport()
        expect(cards.nth(9)).to_contain_text(f"{COUNTS[-9]} seats")
        self.press("Older")
        expect(cards.first).to_contain_text(f"{COUNTS[-20]} seats")

        for label, text, count in [
            ("Words", "SEATS 1990", 1),
            ("End user", "buyer-2", 1),
            ("Until", "2020-01-01T00:00", 0),
        ]:
            self.press("Clear")
            self.enter(label, text)
            expect(cards).to_have_count(count)
        self.press("Clear")
        self.page.get_by_label("Answered").select_option("failed")
        expect(cards).to_have_count(1)
        self.page.get_by_label("Job").select_option(label=NAME)
        expect(self.page.get_by_text("No request fits.")).to_be_visible()
        self.page.reload()
        expect(self.page.get_by_label("Answered")).to_have_value("failed")

    def test_no_section_has_a_serious_finding(self):
        self.post("remember", {"text": "The ladder is in the shed."})
        self.post("mind/goals", {"text": "Paint the fence", "deadline": "2040-05-01"})
        space = self.post("mind/spaces", {"name": "Seats"})
        self.page.goto(self.url)
        expect(self.page.get_by_label("API key")).to_be_visible()
        self.check_access()
        self.sign_in("chat")
        self.ask("Say hello.", PROSE)
        for section in SECTIONS:
            self.visit(section)
            self.page.evaluate("document.querySelectorAll('details').forEach((own, at) => (own.open = at < 3))")
            self.check_access()
        for path, heading in [("methods/1", "Evidence"), (f"spaces/{space['id']}", "Seats")]:
            self.page.goto(f"{self.url}/#/{path}")
            expect(self.page.get_by_role("heading", name=heading)).to_be_visible()
            self.check_access()

    def test_the_report_of_a_log_has_no_serious_finding(self):
        log, report = Path(self.options[1], "log.csv"), Path(self.options[1], "report.html")
        log.write_text("input,output\n" + "".join(f"What do {n} seats cost?,${17 * n}\n" for n in COUNTS))
        self.habitus("assess", log, "--html", report)
        self.page.set_content(report.read_text())
        expect(self.page.get_by_role("heading", name="Coverage against the ceiling")).to_be_visible()
        self.check_access()


class OnAPhone(OnADesktop):
    device = PHONE
