"""The product as a user drives it, and the names that it offers.

`make.py` runs this against a release and the tests run it against today's code, so it knows
the command line, HTTP and the files that users override, and nothing of the inside.
"""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import typer
import yaml
from typer.testing import CliRunner

from reporter.cli import app
from reporter.resources import CONFIG, TEMPLATES
from tests.support.web import Page

SITE = "https://daily.example.com"
AS_OF = "2026-03-10T00:00:00Z"
PRICES = {"input": 1, "output": 2}
# Maps whose keys are data.
_OPEN = ("step_seconds", "stand_ins")
_SERVE = (
    "import sys, time_machine; time_machine.travel(float(sys.argv.pop())).start(); "
    "from reporter.cli import main; main()"
)


def sample_sources(web):
    """Serves the sample day, with one feed that is gone. Returns the settings that read it."""
    briefing = yaml.safe_load((CONFIG / "sample/briefing.yaml").read_bytes())
    feeds = [
        web.serve(f"/{f}", Page((CONFIG / "sample" / f).read_bytes())) for f in briefing["feeds"]
    ]
    web.serve("/trending", Page((CONFIG / "sample/trending.html").read_bytes()))
    endpoints = dict.fromkeys(("github_api", "github_web"), web.url)
    return briefing | {"feeds": [*feeds, f"{web.url}/gone"]}, endpoints


def run(settings, *arguments, exits=0):
    """A command's standard output. It works in the current folder."""
    Path("reporter.yaml").write_text(json.dumps(settings), encoding="utf-8")
    result = CliRunner().invoke(app, [*arguments, "--config", "reporter.yaml"])
    assert result.exit_code == exits, f"{arguments}: {result.output} {result.exception!r}"
    return result.stdout


def read(settings, *arguments, exits=0):
    return json.loads(run(settings, *arguments, "--json", exits=exits))


@contextmanager
def served(settings, now):
    """A client of `reporter serve`, whose clock starts at `now`."""
    Path("served.yaml").write_text(json.dumps(settings), encoding="utf-8")
    command, log = [sys.executable, "-c", _SERVE, "serve", "--config", "served.yaml"], Path("log")
    with log.open("w") as errors, subprocess.Popen([*command, str(now)], stderr=errors) as process:
        try:
            while not (listening := re.search(r"port (\d+)\D", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            origin = f"http://127.0.0.1:{listening[1]}"
            with httpx.Client(base_url=origin, timeout=120, verify=False) as client:
                yield client
        finally:
            process.kill()


def commands(command=None, name="reporter"):
    command = command or typer.main.get_command(app)
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}")


def fields(schema, node=None, path=""):
    """The dotted paths in a JSON Schema, and the values that each allows by name."""
    node = schema if node is None else node
    if "$ref" in node:
        node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    yield from (f"{path[1:]}={value}" for value in node.get("enum", ()))
    for name, inner in node.get("properties", {}).items():
        yield f"{path}.{name}"[1:]
        yield from fields(schema, inner, f"{path}.{name}")
    within = [node.get("items"), node.get("additionalProperties")]
    for inner in (*within, *node.get("anyOf", ()), *node.get("patternProperties", {}).values()):
        if isinstance(inner, dict):
            yield from fields(schema, inner, path)


def settings_keys():
    return fields(json.loads(run({}, "schema")))


def phrases():
    """Their keys, and the values that each may have in braces."""

    def below(node, path):
        if isinstance(node, dict) and not node.keys() <= {"one", "other"}:
            for key, inner in node.items():
                yield from below(inner, f"{path}.{key}")
        else:
            yield path[1:]
            yield from (f"{path[1:]} {value}" for value in re.findall(r"\{\w+\}", str(node)))

    for language in ("en", "zh"):
        yield from below(
            yaml.safe_load((TEMPLATES / f"translations/{language}.yaml").read_bytes()), ""
        )


def prompt_keys():
    for file in ("tasks", "agents"):
        for name, section in yaml.safe_load((CONFIG / f"{file}.yaml").read_bytes()).items():
            yield from (f"{file}.{name}.{key}" for key in section)


LISTS = {
    "commands": commands,
    "settings": settings_keys,
    "phrases": phrases,
    "prompt keys": prompt_keys,
}


def keys(value, path):
    if isinstance(value, list):
        for each in value:
            yield from keys(each, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in _OPEN:
                yield from keys(inner, f"{path}.{key}")


def metrics(text):
    """Each one's name, with the names of its labels."""
    for name, labels in re.findall(r"^(reporter_\w+)(\S*) ", text, re.M):
        yield name
        yield from (f"{name} {label}" for label in re.findall(r'(\w+)="', labels))


def customised_run(settings, web, model, *flags):
    """Makes an edition and its deep dive with every agent, and returns the JSON keys seen."""
    briefing, endpoints = sample_sources(web)
    briefing = settings["briefings"]["ai"] | briefing | {"deep_dive": True}
    settings = settings | {
        "briefings": {"ai": briefing},
        "endpoints": endpoints,
        "web": {"public_url": SITE},
        "llm": model.settings(process="hierarchical", prices=PRICES),
    }

    def object_once(answer, asked):
        if len(model.asked_to("review")) == 1:
            answer["rulings"][-1] |= {"verdict": "swapped", "reason": "It was the other one."}
        return answer

    model.script["review"] = object_once
    # The manager consults its specialists and then fails, so the plain analyst works too.
    model.script["manage_analysis"] = lambda answer, asked: "No." if asked.tool_results else answer
    printed = {"once": read(settings, "once", "--redo", *flags, "--as-of", AS_OF)}
    for command in ("status", "mail", "sources list", "subscribers list"):
        printed[command] = read(settings, *command.split())
    del settings["llm"]
    Path("items").write_text(run(settings, "fetch", briefing["feeds"][0]), encoding="utf-8")
    Path("claims").write_text('{"claim": "It rose 5%.", "source": "It rose 4%."}')
    lines = {
        "fetch": Path("items").read_text(encoding="utf-8"),
        "stories": run(settings, "stories", "items"),
        "verify": run(settings, "verify", "claims"),
    }
    printed |= {name: list(map(json.loads, text.splitlines())) for name, text in lines.items()}
    return {
        "JSON keys": {key for name, value in printed.items() for key in keys(value, name)},
    }
