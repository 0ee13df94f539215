import os

import pytest
import time_machine

from tests.support.chat import Webhook
from tests.support.mornings import START
from tests.support.smtp import MailServer
from tests.support.web import WebServer
from tests.support.weeks import Weeks


@pytest.mark.database
@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_SEEDS", 1))))
def test_every_story_is_told_once_and_every_correction_reaches_the_misled(
    db, database_url, no_child, seed
):
    with (
        MailServer() as server,
        WebServer() as web,
        Webhook("feishu") as hook,
        time_machine.travel(START) as clock,
    ):
        weeks = Weeks(db, server, clock, web, hook, database_url)
        weeks.random.seed(seed)
        weeks.live(days=7)
