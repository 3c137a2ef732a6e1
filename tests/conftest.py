import asyncio
import gc
import json
import logging
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already run side by side

from bot.cli import main  # noqa: E402
from bot.settings import Settings  # noqa: E402
from tests.support.world import SHARED_WORKER, open_world  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the libraries again


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    """The bot answers its own bugs with an apology, so only its log would show them."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture(scope="session")
def warm_worker():
    """A first chart may have to build a font cache, which can outlast simcord's patience."""
    asyncio.run(SHARED_WORKER.run(int))


@pytest.fixture
async def world(tmp_path, warm_worker):
    async with open_world(tmp_path / "bot.db") as opened:
        yield opened


@pytest.fixture
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for setting in Settings.model_fields:  # above all, so that no test can use a real token
        monkeypatch.delenv(setting.upper(), raising=False)
    monkeypatch.setattr("bot.settings.SERVICE_FOLDER", tmp_path / "service")  # nor a real database
    return Terminal(capsys)


class Terminal:
    """Runs `cheatdice` in this process, in an empty folder."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        assert main([str(each) for each in arguments]) == 0
        out, self.err = self._capsys.readouterr()
        return out

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def refusal(self, *arguments):
        """Bad input exits 2, with one line on stderr."""
        assert main([str(each) for each in arguments]) == 2
        out, err = self._capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        return err
