import unittest

from harness.exchanges import calling, saying
from harness.logs import Logged, means_the_same, request_key, with_tools
from harness.playing import Played, scores
from harness.relay import Relayed, _Backend, _turns
from replay import in_order


class MeaningTest(unittest.TestCase):
    def test_form_does_not_count(self) -> None:
        self.assertTrue(means_the_same("ham", saying("Ham.")))
        self.assertTrue(means_the_same('{"a":1,"b":2}', saying('```json\n{"b": 2, "a": 1}\n```')))
        self.assertTrue(means_the_same("[No]", saying("Not [Yes]: 9 is 3 times 3. [No]")))
        call = '{"name":"on","arguments":{"b":2,"a":1}}'
        self.assertTrue(means_the_same(call, calling("on", {"a": 1, "b": 2})))

    def test_content_does(self) -> None:
        self.assertFalse(means_the_same("ham", saying("spam")))
        self.assertFalse(means_the_same('{"a":"X"}', saying('{"a":"x"}')))
        self.assertFalse(means_the_same("[Yes]", saying("Not [Yes]: 9 is 3 times 3. [No]")))
        self.assertFalse(means_the_same('{"name":"on","arguments":{}}', calling("off", {})))


class ReplayTest(unittest.TestCase):
    def test_tools_are_built_from_calls_and_never_replace_logged_ones(self) -> None:
        log = [Logged({}, calling("find", {"id": 1})), Logged({"tools": []}, saying("hi"))]
        built, kept = (row.request["tools"] for row in with_tools(log))
        self.assertEqual(built[0]["function"]["parameters"]["properties"], {"id": {}})
        self.assertEqual(kept, [])

    def test_own_calls_count_against_the_saving(self) -> None:
        outcomes = [Relayed(None, "a", without_backend=False)] * 6 + [
            Relayed(None, answer, without_backend=True) for answer in "aaab"
        ]
        played = Played(outcomes, own_calls=[0, 0, 0, 0, 0, 0, 0, 2, 2, 3])
        expected = [10, 4, 3, "1 (10.0%)", "2 (100.0%)", "1 (50.0%)", 7, "1 (25.0%)"]
        self.assertEqual(scores(played, unlike=1), expected)

    def test_a_run_too_short_for_a_last_fifth(self) -> None:
        played = Played([Relayed(None, "a", without_backend=False)], own_calls=[1])
        self.assertEqual(scores(played, 0), [1, 0, 1, "-1 (-100.0%)", "0", "0", "never", "0"])

    def test_the_first_order_is_the_log_and_the_others_follow_the_seed(self) -> None:
        log = [Logged({"n": n}, {}) for n in range(20)]
        self.assertEqual(in_order(log, 1, seed=5), log)
        self.assertEqual(in_order(log, 2, seed=5), in_order(log, 2, seed=5))
        self.assertNotEqual(in_order(log, 2, seed=5), in_order(log, 3, seed=5))
        self.assertCountEqual(in_order(log, 2, seed=5), log)

    def test_a_request_asked_again_gets_its_own_reply_drawn_afresh(self) -> None:
        one, other = ({"messages": [saying(text) for text in turns]} for turns in ("abz", "acz"))
        draws = map(saying, "12")
        with _Backend(request_key) as backend:
            backend.by_turns[_turns(one)] = lambda: next(draws)
            backend.earlier[request_key(other)] = saying("other")
            said = [backend.reply(request, own=True)["content"] for request in (one, one, other)]
        self.assertEqual(said, ["1", "2", "other"])
