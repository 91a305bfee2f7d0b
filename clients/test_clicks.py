"""In Chromium: a double click is one action, and the page claims nothing that was not done."""

from playwright.sync_api import expect

from browser import InBrowser
from served import KEY


class Clicks(InBrowser):
    def setUp(self):
        super().setUp()
        self.page.add_init_script(f"sessionStorage.setItem('habitus-key', '{KEY}')")
        self.posts = []
        self.page.on("request", lambda sent: sent.method == "POST" and self.posts.append(sent.url))

    def buttons(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def each_double_click_is_one_action(self, section, name, count):
        # The page's timers stand still, so that a slow machine makes no click late.
        self.page.clock.install()
        self.page.goto(f"{self.url}/#/{section}")
        buttons = self.buttons(name)
        expect(buttons).to_have_count(count)
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 60"))
        box = buttons.first.bounding_box()
        middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.mouse.move(*middle)
        # A slow double click that the system counts as one, and a quick one that it does not.
        for done, (millis, second) in enumerate([(900, 2), (200, 1)], start=1):
            self.page.mouse.click(*middle)
            expect(buttons).to_have_count(count - done)
            self.assertAlmostEqual(buttons.first.bounding_box()["y"], box["y"], delta=box["height"] / 2)
            self.page.clock.run_for(millis)
            self.page.mouse.down(click_count=second)
            self.page.mouse.up(click_count=second)
            self.page.clock.run_for(1000)
            self.assertEqual(len(self.posts), done)
        buttons.first.press("Enter")
        expect(buttons).to_have_count(count - 3)

    def test_approving(self):
        self.configure("[[policy]]\ndecision = 'ask'")
        self.habitus("mind", "reload")
        for number in range(5):
            self.habitus("action", "note", f"Order filter {number}")
        self.each_double_click_is_one_action("inbox", "Approve", 5)

    def test_finishing_a_goal(self):
        for job in ["Paint the shed", "Mend the gate", "Sell the kayak", "Call the vet"]:
            self.habitus("goal", "add", job)
        self.each_double_click_is_one_action("memory", "Done", 4)

    def test_a_broken_rule_is_shown(self):
        self.page.goto(f"{self.url}/#/mind")
        self.configure("[[policy]]\ndecision = 'denny'")
        self.buttons("Reload the configuration").click()
        expect(self.page.get_by_role("alert")).to_contain_text("unknown variant `denny`")
        self.configure("[[policy]]\ndecision = 'deny'")
        self.buttons("Reload the configuration").click()
        expect(self.page.locator("#notices")).to_contain_text("Reloaded")

    def test_an_archived_space_is_offered_and_its_merge_undone(self):
        self.habitus("space", "create", "Bicycle repair")
        self.habitus("space", "archive", "Bicycle repair")
        self.habitus("space", "create", "Bike repairs")
        self.page.goto(f"{self.url}/#/spaces/2")
        self.buttons("Merge it into this one").click()
        self.buttons("Undo the last merge").click()
        self.buttons("Restore it").click()
        expect(self.page.get_by_role("row").filter(has_text="explicit")).to_have_count(2)
