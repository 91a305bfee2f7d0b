import unittest

from harness.exchanges import calling, saying
from harness.logs import Logged, means_the_same, with_tools
from harness.relay import Relayed
from replay import scores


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
        log = [Logged({}, saying("a"))] * 10
        outcomes = [Relayed(None, "a", without_backend=False)] * 6 + [
            Relayed(None, answer, without_backend=True) for answer in "aaab"
        ]
        expected = [10, 4, 1, "3 (30.0%)", "2 (100.0%)", 7, "1 (25.0%)"]
        self.assertEqual(scores(log, outcomes, own_calls=1), expected)
