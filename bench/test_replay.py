import io
import unittest
from argparse import Namespace
from contextlib import redirect_stdout

from harness.exchanges import calling, saying
from harness.logs import Logged, means_the_same, request_key, with_tools
from harness.playing import Played, scores
from harness.relay import Relayed, _Backend, _turns
from replay import LAYOUT_LOG, _scored, held_out_last, held_out_scores, in_order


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


class HeldOutTest(unittest.TestCase):
    def setUp(self) -> None:
        self.log = [
            Logged({"messages": [saying(f"text {layout}{at}")]}, saying("right"), layout)
            for at, layout in enumerate("abbabb")
        ]
        answers = ("wrong", "wrong", "right", "right", "right", "wrong")
        outcomes = [Relayed(None, a, without_backend=at < 4) for at, a in enumerate(answers)]
        self.played = Played(outcomes, own_calls=[0] * 6)

    def test_they_go_last_and_both_parts_keep_their_order(self) -> None:
        expected = [self.log[at] for at in (1, 2, 4, 5, 0, 3)]
        self.assertEqual(held_out_last(self.log, ["a"]), expected)
        self.assertEqual(held_out_last(self.log, []), self.log)

    def test_shares_are_of_all_their_requests(self) -> None:
        expected = [4, "2 (50.0%)", "1 (25.0%)"]
        self.assertEqual(held_out_scores(self.log, self.played, ["b"]), expected)

    def test_their_texts_are_counted_and_never_listed(self) -> None:
        options = Namespace(verbose=True, held_out_layouts=["b"])
        with redirect_stdout(io.StringIO()) as printed:
            row = _scored([LAYOUT_LOG], self.log, self.played, options)
        self.assertEqual(row[-1], "2 (50.0%)")
        self.assertIn("text a0", printed.getvalue())
        self.assertNotIn("text b", printed.getvalue())
