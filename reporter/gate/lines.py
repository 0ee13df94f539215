"""The checks on one line of a page."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from reporter.gate.claims import QUOTATION, check_claim
from reporter.gate.figures import implied_dates
from reporter.gate.texts import split_links
from reporter.language.detection import language_of, locale
from reporter.language.names import HAN, Glossary, capital_is_telling, plain
from reporter.language.rules import rules
from reporter.language.words import reading_words, stop_words
from reporter.records import Evidence, Finding, Line, Material, Project, Role, doubt, veto


def check_line(line: Line, language: str, material: Material, glossary: Glossary) -> list[Finding]:
    """The vetoes and doubts. None means that the line may run."""
    if line.by == "source":
        return []
    cited = [sentence for sentence in material.evidence if sentence.id in line.cites]
    citable = _citable(line, material)
    if line.by == "editor" and not line.cites:
        cited = [sentence for sentence in material.evidence if sentence.about in citable]
    elif problems := list(_wrong_citations(line, cited, citable)):
        return [veto("citation", problem) for problem in problems]

    if malformed := list(wrong_form(line, language)):
        return malformed
    source, context = grounds({sentence.id for sentence in cited}, material)
    links, text = split_links(line.text, glossary, f"{source}\n{context}")
    found = [
        *(veto("link", f"Leave out {link}: it would become a link.") for link in links),
        *wrong_language(text, language, glossary),
        *wrong_style(text, language, source, glossary),
        *check_claim(text, source, glossary, context=context, language=language),
    ]
    return list(dict.fromkeys(found))


def grounds(cites: Collection[int], material: Material) -> tuple[str, str]:
    """The source and the context that `check_claim` holds a citing text to."""
    evidence = material.items_cited(cites)
    items = groupby(evidence, key=lambda sentence: sentence.link.url)
    source = "\n\n".join(_text_of(list(item)) for _, item in items)
    return source, "\n".join(dict.fromkeys(_context(evidence, material)))


def _text_of(item: list[Evidence]) -> str:
    return "\n".join(filter(None, dict.fromkeys([item[0].link.title, *(s.text for s in item)])))


def _citable(line: Line, material: Material) -> set[str]:
    """What a line must rest on: its story or project, or else anything on the page."""
    subjects = {sentence.about for sentence in material.evidence}
    if not line.about or line.about not in subjects:
        return subjects
    projects = (story.project for story in material.stories if story.id == line.about)
    return {line.about, *(project.repo for project in projects if project)}


def _wrong_citations(line: Line, cited: list[Evidence], citable: set[str]) -> Iterator[str]:
    if not line.cites:
        yield "It cites nothing. Cite the numbered source sentences that it rests on."
        return
    for number in sorted(set(line.cites) - {sentence.id for sentence in cited}):
        yield f"There is no source sentence {number}."
    if cited and citable.isdisjoint(sentence.about for sentence in cited):
        yield "It cites no line of its own story."
    if line.role == "trend" and len({sentence.about for sentence in cited}) < 2:
        yield "A trend must cite at least two different stories."


def _context(evidence: list[Evidence], material: Material) -> Iterator[str]:
    """What the records say beside the cited items' own sentences."""
    for sentence in evidence:
        yield from sentence.link.outlet.values()
        yield from (sentence.link.origin or {}).values()
        yield from implied_dates(sentence)
    subjects = {sentence.about for sentence in evidence}
    for project in material.every_project:
        if project.repo in subjects:
            yield from _project_facts(project)


def _project_facts(project: Project) -> Iterator[str]:
    yield f"GitHub {project.repo}"
    yield from (str(count) for count in (project.stars, project.stars_gained) if count)
    if project.gain_days:
        yield f"{project.gain_days} days"
    if project.release:
        yield project.release.tag


# Whether a line is plain text of a fitting length, in its page's language and the house style.

MOST_WORDS: dict[Role, int] = {"subject": 30, "preheader": 40, "headline": 30, "project": 40}
MOST_WORDS |= {"brief": 60, "why": 60, "action": 60, "trend": 70, "body": 80, "summary": 80}
MOST_WORDS |= {"upcoming": 60, "step": 60, "watched": 60}
"""Far above what writers are asked for, so that only a runaway line costs a revision."""
_LETTERS_A_WORD = 10

_MARKUP = re.compile(
    r"\*\*|(?<!\w)__\w|~~|`|(?<!\S)#{2,}|^(?:#|[-*•>]) |(?<!\S)\*\w[^*]*\*(?!\w)"
    r"|</?[a-z]+(?: [^<>]*)?/?>|\[\d+(?:, ?\d+)*\]|\{\{|\{\"|\\n\b"
)
# What programs write for "nothing", in any language.
_NO_VALUE = {"na", "null", "nil", "nan", "none", "undefined", "string", "text", "tbd", "todo"}
_EXCLAMATION = re.compile(r"(\b[A-Z]\w*)?[!！](?!=)")
_ENGLISH_CLAUSE = re.compile(r"\b[a-z]{1,20}(?:,? [a-z]{1,20}\b){3}", re.ASCII)
_LONGEST_CHINESE_NAME = 8
_ENOUGH_TO_TELL = 5


def wrong_form(line: Line, language: str) -> Iterator[Finding]:
    bare = plain(line.text)
    fillers = {plain(word) for code in (language, "en") for word in rules(code).words("fillers")}
    if not bare or bare in _NO_VALUE | fillers | {line.role}:
        yield veto("form", "The line is empty of news. Write it, or leave its text empty.")
    if markup := _MARKUP.search(line.text):
        yield veto("form", f"Write plain text, without “{markup[0].strip()}”.")
    most = MOST_WORDS.get(line.role)
    if most and max(reading_words(line.text), len(line.text) / _LETTERS_A_WORD) > most:
        yield veto("form", f"It is far too long for a {line.role}. Use under {most // 2} words.")


def wrong_language(text: str, language: str, glossary: Glossary) -> Iterator[Finding]:
    """Names and quotations keep their own language."""
    own = QUOTATION.sub(" ", text)
    own = own if any(map(str.isalpha, own)) else text
    found, han = language_of(glossary.without_known(own), language), len(HAN.findall(own))
    if language in ("zh", "ja"):
        wrong = found not in (language, "und") or bool(_ENGLISH_CLAUSE.search(own))
        wrong &= han > 0 or " " in text or text.islower()
    else:
        # Among languages of one script, only a run of ordinary words tells them apart.
        ordinary = [word for word in own.split() if word.islower()]
        theirs, ours = (len(stop_words(code).intersection(ordinary)) for code in (found, language))
        wrong = found in ("zh", "ja") or han > _LONGEST_CHINESE_NAME
        wrong |= "en" in (found, language) and len(ordinary) >= _ENOUGH_TO_TELL and theirs > ours
    if wrong:
        local = locale(language)
        yield veto("language", f"Write it in {local.english_name if local else language}.")


def wrong_style(text: str, language: str, source: str, glossary: Glossary) -> Iterator[Finding]:
    """A word that is hype only when it is a figure of speech is for the reviewer to judge."""
    own = glossary.without_known(QUOTATION.sub(" ", text))
    for mark in _EXCLAMATION.finditer(own):
        if not (mark[1] and re.search(rf"{re.escape(mark[0])},? [a-z]", f"{source} {own}")):
            yield veto("style", "The house style bans exclamation marks.")
    for word in _outside_names(rules(language).pattern("hype"), own):
        yield veto("style", f"The house style bans “{word}”. Say plainly what happened.")
    for word in _outside_names(rules(language).pattern("hype_unless_literal"), own):
        yield doubt("style", f"The house style bans “{word}”, except in its literal sense.")


def _outside_names(banned: re.Pattern[str], text: str) -> Iterator[str]:
    """The "Revolutionary" of "Revolutionary Guard" is no hype."""
    for found in banned.finditer(text):
        before_a_name = re.match(" [A-Z][a-z]", text[found.end() :])
        if not (
            found[0][0].isupper() and (before_a_name or capital_is_telling(text, found.start()))
        ):
            yield found[0]
