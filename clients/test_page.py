"""The page, in Chromium. Each test has a server of its own, with an empty mind."""

import json
import re

from playwright.sync_api import expect

from backend import PROSE
from browser import SECTIONS, InBrowser
from served import user

COUNTS = [12, 6, 15, 23, 3, 40, 9, 31, 18, 27, 5, 36]
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def tickets(count):
    return "input;output\n" + "".join(f"What do {n} tickets cost?;${17 * n + 3}\n" for n in COUNTS[:count])


class Page(InBrowser):
    def setUp(self):
        super().setUp()
        self.sign_in("chat")

    def test_teach_ask_and_trace(self):
        self.drop("no examples here")
        expect(self.page.locator(".error:visible")).to_contain_text("prices.csv")
        self.drop(tickets(12))
        expect(self.page.get_by_text("12 new")).to_be_visible()
        card = self.ask("What do 14 tickets cost?", "$241")
        expect(card).to_contain_text("Method, no model")
        card.get_by_text("Trace", exact=True).click()
        expect(card).to_contain_text("Answered")
        self.press("Right")
        expect(card).to_contain_text("Marked right")
        self.visit("Jobs")
        expect(self.page.locator(".figures")).to_contain_text("100%")

    def test_correct_a_text(self):
        card = self.ask("Plural of cactus?", PROSE)
        self.press("Wrong")
        card.get_by_label("The right answer").fill("Cacti.")
        self.press("Save the correction")
        expect(card).to_contain_text("The right answer: Cacti.")
        self.press("New chat")
        expect(self.ask("Plural of cactus?", "Cacti.")).to_contain_text("Taught answer")

    def test_correct_another_clients_tool_call_in_a_form(self):
        arguments = {
            "room": {"type": "string"},
            "colours": {"type": "array", "items": {"enum": ["red", "green", "blue"]}},
            "lamps": {"type": "array", "items": {"type": "integer"}},
        }
        tool = {"name": "turn_on", "parameters": {"type": "object", "properties": arguments}}
        request = {"model": "m", "messages": user("Hall lights on"), "tools": [{"type": "function", "function": tool}]}
        self.visit("Requests")
        self.post("chat/completions", request)
        self.press("Wrong")
        expect(self.page.get_by_label("room")).to_have_value("kitchen")
        self.page.get_by_label("colours").select_option(["red", "blue"])
        self.page.get_by_label("room").fill("hall")
        self.enter("lamps", "1, two")
        expect(self.page.get_by_role("alert")).to_contain_text("“lamps” takes integers")
        self.enter("lamps", "1, 2")
        expect(self.page.get_by_role("article")).to_contain_text("The right answer:")
        (call,) = self.post("chat/completions", request)["choices"][0]["message"]["tool_calls"]
        self.assertEqual(
            json.loads(call["function"]["arguments"]), {"room": "hall", "colours": ["red", "blue"], "lamps": [1, 2]}
        )

    def test_approve_try_edit_export_and_disable_a_method(self):
        file = {"name": "prices.csv", "mimeType": "text/csv", "buffer": tickets(8).encode()}
        self.page.locator("input[type=file]").set_input_files(file)
        expect(self.page.get_by_text("8 new")).to_be_visible()
        self.visit("Inbox")
        self.press("Approve")
        expect(self.page.get_by_text("Nothing waits for you.")).to_be_visible()
        self.visit("Chat")
        self.ask("What do 14 tickets cost?", "$241").get_by_role("link", name=re.compile(r"Method \d")).click()
        self.enter("A request. Nothing is recorded", "What do 10 tickets cost?")
        expect(self.page.get_by_role("status")).to_have_text("$173")
        with self.page.expect_download() as download:
            self.press("As Python")
        self.assertIn("def solve", download.value.path().read_text())
        self.press("Edit")
        self.page.get_by_label("Code").fill("def solve(n):\n    return 3 + n * 17\n")
        self.press("Save the code")
        expect(self.page.locator("pre")).to_contain_text("3 + n * 17")
        self.press("Disable")
        expect(self.page.get_by_text("is disabled.")).to_be_visible()

    def test_forget_a_fact(self):
        self.visit("Memory")
        for fact in ["The ladder is in the shed.", "Priya has the spare key."]:
            self.enter("A new fact", fact)
            expect(self.page.get_by_role("article").filter(has_text=fact)).to_be_visible()
        self.enter("Search facts, beliefs and goals", "ladder")
        self.press("Forget", self.page.get_by_role("article").filter(has_text="ladder"))
        self.press("Forget it")
        expect(self.page.get_by_text("Forgotten")).to_be_visible()
        found = self.post("recall", {"text": "Where is the ladder? Who has the spare key?"})["facts"]
        self.assertEqual([fact["text"] for fact in found], ["Priya has the spare key."])

    def test_a_chat_outlasts_a_reload_but_not_a_fact_that_is_forgotten_elsewhere(self):
        self.ask("Say hello.", PROSE)
        self.ask("Remember that the safe code is 9911.", "9911")
        self.page.reload()
        expect(self.page.get_by_role("article")).to_have_count(2)
        self.post("forget", {"text": "safe code"})
        with self.page.expect_request("**/mind/chat") as sent:
            self.ask("Name a tree.", PROSE)
        self.assertIn("Say hello.", sent.value.post_data)
        self.assertNotIn("9911", sent.value.post_data)

    def test_an_edit_that_contradicts_the_examples_is_questioned_and_can_be_undone(self):
        (method,) = self.post("teach", tickets(12))["methods"]
        self.page.goto(f"{self.url}/#/methods/{method['id']}")
        self.press("Edit")
        self.page.get_by_label("Code").fill("def solve(n):\n    return 1\n")
        self.press("Save the code")
        self.press("Approve")
        expect(self.page.get_by_role("dialog")).to_contain_text("12 examples")
        self.press("Cancel")
        self.page.reload()
        self.press("Undo the edit")
        expect(self.page.get_by_text("is active.")).to_be_visible()
        expect(self.page.get_by_text("found by search", exact=True)).to_be_visible()
        self.page.get_by_text("Version 2: edited by the owner").click()
        self.press("Restore version 2")
        expect(self.page.get_by_text("is suspended.")).to_be_visible()

    def test_a_slip_on_right_is_undone_and_then_the_correction(self):
        self.post("teach", tickets(12))
        card = self.ask("What do 14 tickets cost?", "$241")
        self.press("Wrong")
        expect(self.page.get_by_text("is now suspended")).to_be_visible()
        card.get_by_label("The right answer").fill("$269")
        self.press("Save the correction")
        expect(card).to_contain_text("The right answer: $269")
        self.press("Right")
        expect(card).to_contain_text("Marked right")
        self.press("Undo")
        expect(card).to_contain_text("The right answer: $269")
        self.press("Undo")
        expect(card).not_to_contain_text("$269")
        self.press("Undo")
        expect(card).not_to_contain_text("Marked")
        self.press("New chat")
        self.ask("What do 16 tickets cost?", "$275")

    def test_pause_and_resume(self):
        self.post("teach", tickets(12))
        for order, mode, answer in [("Pause", "paused", PROSE), ("Resume", "awake", "$241")]:
            self.visit("Mind")
            self.press(order)
            expect(self.page.locator("#mode")).to_have_text(f"default: {mode}")
            self.visit("Chat")
            self.press("New chat")
            self.ask("What do 14 tickets cost?", answer)

    def test_markup_stays_text_and_every_section_fits_a_phone(self):
        self.post("teach", tickets(12))
        turns = [{"role": "system", "content": f"Say {MARKUP} twice"}, *user("Hi")]
        self.post("chat/completions", {"model": "m", "messages": turns})
        self.post("mind/spaces", {"name": MARKUP})
        self.post("remember", {"text": f"The sign says {MARKUP}"})
        self.page.set_viewport_size({"width": 360, "height": 700})
        self.ask(MARKUP + "w" * 200, PROSE)
        for section in SECTIONS:
            self.visit(section)
            if section in ("Chat", "Requests", "Spaces", "Jobs", "Memory"):
                expect(self.page.locator("main")).to_contain_text(MARKUP)
            expect(self.page.locator("main img, main b, main .error:visible")).to_have_count(0)
            self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360, section)

    def test_the_keyboard_alone_asks_and_confirms(self):
        def tab_to(target, key):
            for _ in range(30):
                if target.evaluate("element => element === document.activeElement"):
                    return
                self.page.keyboard.press(key)
            self.fail(f"{key} never reaches {target}")

        tab_to(self.page.get_by_label("Message"), "Tab")
        self.page.keyboard.type("Say hello.\n")
        tab_to(self.page.get_by_role("button", name="Right"), "Shift+Tab")
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_text("Marked right")).to_be_visible()

    def test_the_theme_follows_the_system_until_one_is_chosen(self):
        def is_dark():
            return int(self.page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]) < 128

        self.assertFalse(is_dark())
        self.page.emulate_media(color_scheme="dark")
        self.assertTrue(is_dark())
        self.press("Theme: auto")
        self.page.reload()
        self.assertFalse(is_dark())
