"""The release binary in front of a mocked provider."""

import tempfile
import unittest
from contextlib import AbstractContextManager

from mocks.server import BACKEND_KEY, Mock, Provider, mocked
from served import KEY, running
from talks import Talk


def in_front_of(mock: Mock, home: str, **settings: str) -> AbstractContextManager[str]:
    options = ["--home", home, "--backend", mock.url + mock.provider.base]
    return running(options, backend_key=BACKEND_KEY, backend_protocol=mock.provider.protocol, **settings)


class Proxied(unittest.TestCase):
    provider: Provider
    talk_type: type[Talk]

    @classmethod
    def setUpClass(cls) -> None:
        cls.mock = cls.enterClassContext(mocked(cls.provider))
        cls.home = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.url = cls.enterClassContext(cls.start())

    @classmethod
    def start(cls) -> AbstractContextManager[str]:
        return in_front_of(cls.mock, cls.home)

    def connect(self, url: str = "", key: str = KEY) -> Talk:
        talk = self.talk_type(url or self.url, key)
        self.addCleanup(talk.client.close)
        return talk
