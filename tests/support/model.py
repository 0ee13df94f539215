"""An OpenAI-compatible server whose answers are made from the requests by a script.

It answers every task validly. `model.script[task] = change` lets a test alter one task's answers:
`change(answer, asked)` returns another answer, a text, or a whole Page.
"""

import json
import re
from dataclasses import dataclass
from datetime import datetime

from reporter.gate.loop import control_table
from reporter.language.detection import language_of
from tests.support.web import Page, WebServer

# A request names the schema of its answer, unless it offers tools. Each task is a function below.
TASK_OF_SCHEMA = {
    "NewsPicks": "pick_news",
    "ProjectPicks": "pick_projects",
    "Analysis": "analyse",
    "WrittenPage": "write",
    "ChosenAffairs": "pick_affairs",
    "Week": "write_weekly",
    "Rulings": "review",
    "Revision": "revise",
    "Plan": "plan_research",
    "Findings": "investigate",
    "Synthesis": "synthesise",
}
TASK_OF_TOOL = {"delegate_work_to_coworker": "manage_analysis", "search_news": "investigate"}
# For evidence in the other language: as long as a real sentence, with nothing to check in it.
NEUTRAL = {
    "en": "The company gave further details of the matter, according to the report.",
    "zh": "据报道，有关方面已经就此事作出说明，并介绍了后续的安排。",
}
VIEW = {
    "en": "Buyers gain a choice and lose some certainty about their present supplier.",
    "zh": "买家多了选择，对现有供应商却少了把握。",
}


@dataclass
class Asked:
    body: dict

    @property
    def prompt(self):
        return next(m["content"] for m in self.body["messages"] if m["role"] == "user")

    @property
    def task(self):
        called = [call for m in self.body["messages"] for call in m.get("tool_calls", ())]
        for tool in (*self.body.get("tools", ()), *called):
            if task := TASK_OF_TOOL.get(tool["function"]["name"]):
                return task
        if "response_format" not in self.body:
            return "specialist"  # No other agent answers in prose.
        schema = self.body["response_format"].get("json_schema", {})
        return TASK_OF_SCHEMA.get(schema.get("name"), "other")

    @property
    def data(self):
        """The reports, if the task has them, and then its own data."""
        return "\n\n".join(re.findall(r"<data>\n(.*?)\n</data>", self.prompt, re.S))

    @property
    def groups(self):
        """The items of a list of headlines, as code has grouped them: {number: row}."""
        blocks = self.data.partition("## Items")[2].split("\n\n")
        found = (re.findall(r"^(\d+) \| (.*)", block, re.M) for block in blocks)
        return [{int(number): row for number, row in rows} for rows in found if rows]

    def numbers(self, words):
        return [n for group in self.groups for n, row in group.items() if words in row]

    def listed(self, heading):
        found = re.search(rf"^## {heading}\n((?:.+\n?)*)", self.data, re.M)
        return found[1].splitlines() if found else []

    @property
    def full(self):
        """The evidence lines of each story that runs in full."""
        stories = self.sections("story")
        return {id: stories[id] for id in self.listed("Stories that run in full") if id in stories}

    @property
    def language(self):
        return "zh" if "Write in Chinese" in self.prompt else "en"

    @property
    def tool_results(self):
        return [m["content"] for m in self.body["messages"] if m["role"] == "tool"]

    @property
    def sentences(self):
        """The numbered sentences of a review or a revision, without the controls."""
        return {n: text for n, text in self.numbered.items() if not is_control(text)}

    @property
    def numbered(self):
        return {
            int(n): text for n, text in re.findall(r"^Sentence (\d+) .*?\): (.*)", self.data, re.M)
        }

    def sections(self, kind):
        """The evidence lines under each `## name, kind` heading."""
        found = re.findall(rf"^## (\S+), {kind}.*\n((?:(?!## ).+\n?)*)", self.data, re.M)
        return {name: evidence_in(block) for name, block in found}

    def retell(self, lines, place=0):
        number, text = lines[min(place, len(lines) - 1)]
        text = re.sub(r'[!！"“”]|\(link\)', "", text)
        same = language_of(text) == self.language
        return {"text": text if same else NEUTRAL[self.language], "cites": [number]}


def is_control(text):
    return any(name in text for name in control_table()["names"])


def evidence_in(text):
    return [(int(n), line) for n, line in re.findall(r"^\[(\d+)\](?: \(.*?\))? (.*)", text, re.M)]


def completion(content, *, finish="stop", prompt_tokens=10, **message):
    text = content if isinstance(content, str | None) else json.dumps(content, ensure_ascii=False)
    said = {"role": "assistant", "content": text, **message}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": tokens(text or message)}
    return {"choices": [{"message": said, "finish_reason": finish}], "usage": usage}


def tokens(value):
    """Four bytes of UTF-8 a token."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return len(text.encode()) // 4


@dataclass
class Calls:
    calls: list

    def message(self):
        return [
            {"id": f"c{n}", "type": "function", "function": {"name": f, "arguments": json.dumps(a)}}
            for n, (f, a) in enumerate(self.calls)
        ]


def pick_news(asked):
    picks = ({"event": "widely covered", "items": [*g], "read": [*g][:3]} for g in asked.groups)
    return {"stories": list(picks)[:10]}


def pick_projects(asked):
    return {"repos": re.findall(r"^(\S+/\S+) \|", asked.data, re.M)[:3]}


def analyse(asked):
    firsts = {id: lines[0][0] for id, lines in asked.full.items()}
    note = {"text": VIEW["en"]}
    briefs = [lines[0][0] for id, lines in asked.sections("story").items() if id not in firsts]
    both = note | {"cites": [*list(firsts.values())[:1], *briefs[:1]]}
    today = re.search(r"^## It is now \w+ (.*),", asked.data, re.M)
    day = str(datetime.strptime(today[1], "%d %b %Y").date())  # noqa: DTZ007
    return {
        "upcoming": [both | {"date": day}],
        "impacts": [note | {"story": id, "cites": [first]} for id, first in firsts.items()],
        "trends": [both] if firsts and briefs else [],
        "actions": [both] if "Its readers:" in asked.prompt else [],
    }


def manage_analysis(asked):
    if asked.tool_results:
        return analyse(asked)
    briefs = [
        {"task": "Analyse", "context": "Today", "coworker": f"{who} analyst"}
        for who in ("impact", "trend")
    ]
    return Calls([("delegate_work_to_coworker", brief) for brief in briefs])


def write(asked):
    def story(id, lines):
        why = {"text": VIEW[asked.language], "cites": [lines[0][0]]}
        body = [asked.retell(lines, 1)]
        return {"id": id, "headline": asked.retell(lines), "body": body, "why": why}

    def one_each(sections):
        return [{"id": id} | asked.retell(lines) for id, lines in sections.items() if lines]

    stories, watched, projects = map(asked.sections, ("story", "watchlist", "project"))
    every = [*stories.values(), *watched.values(), *projects.values()]
    lead = asked.retell(every[0])
    view = {"text": NEUTRAL[asked.language], "cites": [every[0][0][0], every[-1][0][0]]}
    return {
        "stories": [story(id, lines) for id, lines in asked.full.items()],
        "briefs": one_each({id: lines for id, lines in stories.items() if id not in asked.full}),
        "watchlist": one_each(watched),
        "projects": one_each(projects),
        **{key: [view] for key in ("trends", "upcoming", "actions")},
        "summary": [lead],
        "subject": lead,
        "preheader": lead,
    }


def pick_affairs(asked):
    """Stories that name Quillon are one affair, and each of the next four is its own."""
    rows = {int(row.split()[0]): "Quillon" in row for row in asked.listed("Stories")}
    groups = [[n for n in rows if rows[n]], *([n] for n in rows if not rows[n])]
    return {"affairs": [{"stories": group} for group in groups if group][:5]}


def write_weekly(asked):
    def affair(id, block):
        days = [evidence_in(part) for part in block.split("\nTold on ")[1:]]
        steps, standing = [asked.retell(day, 1) for day in days], asked.retell(days[-1], 2)
        return {"id": id, "headline": asked.retell(days[0]), "steps": steps, "standing": standing}

    found = re.findall(r"^## (\S+), affair(\n(?:(?!## ).+\n?)*)", asked.data, re.M)
    affairs = [affair(*one) for one in found]
    top = dict.fromkeys(("subject", "preheader", "summary"), affairs[0]["headline"])
    return top | {"affairs": affairs}


def review(asked):
    return {
        "rulings": [{"sentence": n, "reason": "", "verdict": "supported"} for n in asked.sentences]
    }


def revise(asked):
    found = re.findall(r"^Sentence (\d+) .*?cites (\[.*?\])", asked.data, re.M)
    text = NEUTRAL[asked.language]
    return {
        "sentences": [{"sentence": int(n), "text": text, "cites": json.loads(c)} for n, c in found]
    }


def plan_research(asked):
    return {"parts": [{"name": n, "question": asked.data} for n in ("Money", "Rivals", "Buyers")]}


def investigate(asked):
    results = "\n".join(asked.tool_results)
    if not results:
        return Calls([("search_news", {"query": asked.data})])
    listed, read = re.findall(r"^item (\d+)", results, re.M), evidence_in(results)
    if listed and not read:
        return Calls([("read_item", {"number": int(number)}) for number in listed[:2]])
    return {"findings": [{"text": text, "cites": [number]} for number, text in read[:3]]}


def synthesise(asked):
    lines = evidence_in(asked.data)
    answer, *parts = ([asked.retell(lines, place)] for place in range(4))
    return {"answer": answer, "parts": [{"sentences": part} for part in parts]}


class Model(WebServer):
    def __init__(self, seconds=lambda asked, output_tokens: 0):
        super().__init__()
        self.script, self.questions, self.seconds = {}, [], seconds
        self.is_fooled = lambda asked: False
        self.input_tokens = self.output_tokens = 0
        self.serve("/v1/chat/completions", self._reply)

    def settings(self, **changes):
        section = {"model": "scripted", "base_url": f"{self.url}/v1", "api_key": "sk-test-secret"}
        return section | {"per_second": 1000} | changes

    def asked_to(self, task):
        return [asked for asked in self.questions if asked.task == task]

    def _reply(self, request):
        asked = Asked(json.loads(request.body))
        self.questions.append(asked)
        answer = globals().get(asked.task, lambda asked: "Buyers gain a choice [1].")(asked)
        if change := self.script.get(asked.task, self.script.get("*")):
            answer = change(answer, asked)
        if asked.task == "review" and isinstance(answer, dict):
            controls = sorted(asked.numbered.keys() - asked.sentences.keys())
            verdict = "supported" if self.is_fooled(asked) else "swapped"
            answer = {
                "rulings": answer["rulings"]
                + [{"sentence": n, "verdict": verdict} for n in controls]
            }
        if isinstance(answer, Page):
            return answer
        calls = {"tool_calls": answer.message()} if isinstance(answer, Calls) else {}
        reply = completion(None if calls else answer, prompt_tokens=tokens(asked.body), **calls)
        with self._lock:
            self.input_tokens += reply["usage"]["prompt_tokens"]
            self.output_tokens += reply["usage"]["completion_tokens"]
        return Page(reply, delay=self.seconds(asked, reply["usage"]["completion_tokens"]))
