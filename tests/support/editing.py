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

    def submit(self, page, do, anchor=None, **changes):
        """Presses a button of the form at that place, with these fields changed."""
        place = f"[input[@name='anchor'][@value='{anchor}']]" if anchor else ""
        [form, *_] = page.xpath(f"//form{place}[.//button[@value='{do}']]")
        fields = {}
        for name, value in form.form_values():
            fields.setdefault(name, []).append(value)
        answer = self.client.post(form.action, data=fields | changes | {"do": do})
        self.finish_work()
        return answer

    def after(self, answer):
        """The page that the editor sees next."""
        if answer.is_redirect:
            return self.open(self.site.origin + answer.headers["location"])
        return html.fromstring(answer.text, base_url=str(answer.url))

    def finish_work(self):
        for thread in threading.enumerate():
            if thread.name == "editor":
                thread.join()


@contextmanager
def editing(world, *, made=True):
    """An edition that waits for Ana or Bo: the sample day's if `made`, else a quick fixed one."""
    with closing(Database.open(world.settings)) as db, serving(db) as site:
        world.config["web"] = {"public_url": site.url, "public_archive": True}
        world.briefing |= {"approval": True, "editors": [ANA, BO]}
        if made:
            world.run_flow()
        else:
            with db.write() as connection:
                row = editions.begin(connection, "ai", AS_OF.date())
                revision = editions.add_revision(connection, row, edition())
                written = Written(revision, AS_OF, Collected(0, ()), needs_approval=True)
                apply(connection, world.settings, row.id, written)
        editor = Editor(world, site)
        editor.reload()
        yield editor
