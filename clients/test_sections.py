"""In Chromium: the sections stay current, page their lists, and keep what the owner has done."""

import json
import sys
from pathlib import Path
from subprocess import CalledProcessError

from playwright.sync_api import expect

from backend import PROSE
from browser import InBrowser
from served import user

CACTUS = "What is the plural of cactus?"


class Sections(InBrowser):
    device = {**InBrowser.device, "timezone_id": "Pacific/Auckland"}

    def test_a_correction_of_a_later_turn_answers_in_that_chat_and_in_a_new_one(self):
        self.sign_in("chat")
        self.ask("Say hello.", PROSE)
        card = self.ask(CACTUS, PROSE)
        self.press("Wrong", card)
        card.get_by_label("The right answer").fill("Cacti.")
        self.press("Save the correction")
        expect(card).to_contain_text("The right answer: Cacti.")
        self.ask(CACTUS, "Cacti.")
        self.press("New chat")
        self.ask(CACTUS, "Cacti.")

    def test_a_new_chat_drops_a_reply_that_is_on_its_way_and_a_reload_keeps_the_instructions(self):
        self.sign_in("chat")
        self.page.get_by_text("Instructions and model").click()
        self.page.get_by_label("Instructions", exact=True).fill("Be brief.")
        held = []
        self.page.route("**/mind/chat", lambda route: held.append(route), times=1)
        with self.page.expect_request("**/mind/chat"):
            self.enter("Message", "Name a secret.")
        self.press("New chat")
        held.pop().continue_()
        self.ask("Name a fish.", PROSE)
        self.page.reload()
        expect(self.page.get_by_role("textbox", name="Instructions", exact=True)).to_be_visible()
        with self.page.expect_request("**/mind/chat") as sent:
            self.ask("Name a tree.", PROSE)
        turns = [own["content"] for own in sent.value.post_data_json["messages"]]
        self.assertEqual(turns, ["Be brief.", "Name a fish.", PROSE, "Name a tree."])

    def test_an_alarm_and_a_failed_action_come_by_themselves_and_the_action_is_tried_again(self):
        tries = Path(self.options[1], "tries")
        command = [sys.executable, "-c", f"open({str(tries)!r}, 'a').write('x')"]
        self.configure(f"[mcp_servers.home]\ncommand = {json.dumps(command)}\n[[policy]]\ndecision = 'allow'")
        self.habitus("mind", "reload")
        self.sign_in("inbox")
        self.post("observe", {"source": "cellar", "text": "Smoke detected in the cellar"})
        expect(self.page.get_by_role("row").filter(has_text="Alarm")).to_contain_text("Smoke")
        with self.assertRaises(CalledProcessError):
            self.habitus("action", "tool", "home", "turn_on")
        starts = tries.read_text()
        self.press("Try again")
        expect(self.page.get_by_role("row").filter(has_text="failed")).to_have_count(2)
        self.assertEqual(tries.read_text(), 2 * starts)
        self.press("Give it up")
        expect(self.page.get_by_text("Nothing waits for you.")).to_be_visible()

    def test_facts_are_paged_apart_from_observations_and_history_shows_what_replaced_what(self):
        self.post("remember", {"facts": [f"Locker {n} belongs to pupil {7 * n}." for n in range(1, 26)]})
        self.post("observe", {"source": "hall", "text": "The back door is open"})
        self.sign_in("memory")
        facts = self.page.get_by_role("article")
        expect(facts).to_have_count(20)
        self.press("Next")
        expect(facts).to_have_count(5)
        self.post("remember", {"text": "The first locker was removed.", "replaces": "1"})
        expect(facts.last).to_contain_text("Locker 2 ")
        self.page.get_by_label("Also past ones").check()
        self.press("Next")
        expect(facts.last).to_contain_text("Replaced by: The first locker was removed.")
        self.page.get_by_label("Show").select_option("observation")
        expect(facts).to_contain_text(["back door"])

    def test_a_goal_keeps_its_day_in_another_zone_and_can_be_moved_and_taken_back(self):
        self.post("mind/goals", {"text": "Paint the fence", "deadline": "2040-05-01 -08:00"})
        self.sign_in("memory")
        goal = self.page.get_by_role("article")
        expect(goal).to_contain_text("due May 1, 2040")
        goal.get_by_text("Update").click()
        self.enter("Deadline. Leave it empty for none", "2040-06-03")
        expect(goal).to_contain_text("due Jun 3, 2040")
        goal.get_by_text("Update").click()
        self.enter("Percent", "40")
        expect(goal).to_contain_text("40%")
        self.press("Done")
        self.press("Undo")
        expect(goal).to_contain_text("40%")

    def test_a_space_that_is_made_here_gets_requests_with_instructions_and_the_log_names_it(self):
        def ask(text):
            turns = [{"role": "system", "content": "Help with bicycles."}, *user(text)]
            self.post("chat/completions", {"model": "m", "messages": turns})

        ask("Which saddle is best for touring?")
        self.sign_in("spaces")
        self.page.get_by_label("The job whose requests it gets").select_option(label="Help with bicycles")
        self.page.get_by_label("What belongs in it (optional)").fill("How do I mend a flat tyre?")
        self.enter("New space's name", "Flat tyres")
        expect(self.page.get_by_role("heading", name="Flat tyres")).to_be_visible()
        ask("How do I mend a flat tyre on my bike?")
        self.post("mind/dreams", {"kind": "light"})
        expect(self.page.get_by_role("listitem")).to_contain_text(["on my bike"])
        self.visit("Mind")
        expect(self.page.get_by_role("row").filter(has_text="owner")).to_contain_text(["Ran a dream.", "(Flat tyres)"])

    def test_an_error_names_no_command_and_signing_out_closes_the_mind(self):
        self.sign_in("methods/99")
        expect(self.page.get_by_role("alert")).to_have_text("There is no method 99")
        expect(self.page.locator("#mode")).to_contain_text("default")
        self.press("Sign out")
        self.page.reload()
        expect(self.page.get_by_label("API key")).to_be_visible()
