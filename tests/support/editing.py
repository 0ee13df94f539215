"""The editor's page in front of a world's editions."""

import re
import threading
from contextlib import closing, contextmanager

from lxml import html

from reporter.app import App
from reporter.editions.lifecycle import Collected, Written
from reporter.editions.transitions import apply
from reporter.store import editions
from reporter.store.database import Database
from tests.support.editions import edition
from tests.support.site import serving
from tests.support.world import AS_OF

ANA, BO = "ana@example.com", "bo@example.com"


class Editor:
    def __init__(self, world, site):
        self.world, self.site, self.client = world, site, site.client

    def reload(self):
        self.site.settings = self.world.settings

    def send(self):
        """As the service's sender would. In a thread, since a browser may hold this one's loop."""
        sender = threading.Thread(target=App(self.world.settings, self.site.db).send)
        sender.start()
        sender.join()

    def link(self, editor=ANA, preview=0):
        self.send()
        mails = [mail for mail in self.world.mail.received if mail.to == editor]
        return re.search(r"http://\S+/edit/\S+", mails[preview].text)[0]

    def open(self, url):
        return html.fromstring(self.client.get(url, follow_redirects=True).text, base_url=url)

    def submit(self, page, verb, target="", **changes):
        """Presses the first such button, with these fields changed."""
        do = page.xpath("//button[starts-with(@value, $do)]/@value", do=f"{verb} {target}")[0]
        fields = dict(page.forms[0].form_values()) | changes | {"do": do}
        answer = self.client.post(page.forms[0].action, data=fields)
        assert answer.status_code == 303
        self.finish_work()
        return answer

    def press(self, *button, **changes):
        return self.after(self.submit(*button, **changes))

    def after(self, answer):
        """The page that the editor sees next."""
        return self.open(self.site.origin + answer.headers["location"])

    def finish_work(self):
        for thread in threading.enumerate():
            if thread.name == "editor":
                thread.join()


def box(page, language, role, about="", number=0):
    """The name of that sentence's box."""
    [name] = [n for n in page.forms[0].fields if n.endswith(f":{language}:{role}:{number}:{about}")]
    return name


@contextmanager
def editing(world, *, made=True):
    """An edition that waits for Ana or Bo: the sample day's if `made`, else a quick fixed one."""
    world.briefing |= {"approval": True, "editors": [ANA, BO]}
    if made:
        world.start_with_edition()
    with closing(Database.open(world.settings)) as db, serving(db) as site:
        world.config["web"] = {"public_url": site.url, "public_archive": True}
        if not made:
            with db.write() as connection:
                row = editions.begin(connection, "ai", AS_OF.date())
                revision = editions.add_revision(connection, row, edition())
                written = Written(revision, AS_OF, Collected(0, ()), needs_approval=True)
                apply(connection, world.settings, row.id, written)
        editor = Editor(world, site)
        editor.reload()
        yield editor
