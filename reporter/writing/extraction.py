"""A page made of the sources' own headlines and sentences, with no model."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from reporter.language.cleaning import has_label, is_finished
from reporter.language.detection import language_of
from reporter.language.names import plain
from reporter.language.rules import rules
from reporter.language.words import overflow, reading_words
from reporter.records import LEADS, Evidence, Line, Material, Project, Role, Story
from reporter.stories.features import cues, roots, terms

# A page that needs no model: every line is a source's own headline or sentence.


def extracted(material: Material, language: str) -> list[Line]:
    """A whole page. It has no summary, why or actions: no source wrote those."""
    told = {s.id: tell(s, material, language, brief=s.brief_only) for s in material.stories}

    def foreign(story: Story) -> int:
        """How many of its first lines are in another language. A pinned one never yields."""
        lines = () if story.pinned else told[story.id][:2]
        return sum(language_of(line.text, language) != language for line in lines)

    able = sorted((story for story in material.stories if told[story.id][1:]), key=foreign)
    full = able[: material.places]
    briefs = [story for story in material.stories if story not in full]
    lines = [line for story in full for line in told[story.id]]
    for story in sorted(briefs, key=lambda story: (story.older, foreign(story) > 0)):
        lines += tell(story, material, language, brief=True)
    for project in material.every_project:
        lines += describe(project, material, language)
    return [*subject(lines, language), *lines]


def tell(story: Story, material: Material, language: str, *, brief: bool) -> list[Line]:
    """A story with nothing to add to its headline is a brief, whatever was asked."""
    told = quoted(material.evidence_on(story.id), language, brief=brief)
    lead: Role = "headline" if told[1:] else "brief"
    return [_line("body" if place else lead, one) for place, one in enumerate(told)]


def describe(project: Project, material: Material, language: str) -> list[Line]:
    description = best_description(project, material, language)
    return [_line("project", description)] if description else []


def subject(lines: Sequence[Line], language: str) -> list[Line]:
    """From the page's headlines, those in its own language first."""
    headlines = [line for line in lines if line.role in (*LEADS, "watched")]
    headlines.sort(key=lambda line: language_of(line.text, language) != language)
    # On a day of projects alone, their names are the news.
    return subject_lines(headlines or [x.but(text=x.about) for x in lines if x.role == "project"])


def _line(role: Role, source: Evidence) -> Line:
    return Line(role=role, text=source.text, about=source.about, cites=(source.id,), by="source")


# A story in the very words of its best report: the headline and the opening.

_STORY_WORDS = 60
_LONGEST_SENTENCE = 90
_BRIEF_WORDS = 30
_OPENERS = 3
_LEAST_NOVELTY = 0.3
_LEAST_NEW_TERMS = 3
_BARE_HEADLINE = 3
_NOVEL_SECOND = 0.5
_LEAST_BEARING = 0.4


def quoted(evidence: Sequence[Evidence], language: str, *, brief: bool) -> list[Evidence]:
    """A headline, and unless it is a brief one or two sentences, if any text adds to it."""
    openings = list({one.link.url: one for one in reversed(evidence)}.values())[::-1]
    headlines = readable([one for one in openings if one.kind == "headline"] or openings, language)
    whole = [one for one in evidence if one.kind == "text" and is_finished(one.text)]
    reports = [
        (headline, [one for one in whole if one.link.url == headline.link.url])
        for headline in sorted(headlines, key=lambda one: not is_plain(one.text))
    ]
    for headline, text in () if brief else reports:
        if body := _body(headline.text, text):
            return [headline, *body]
    return [_brief(*report) for report in reports[:1]]


def _brief(headline: Evidence, text: Sequence[Evidence]) -> Evidence:
    """The headline, unless it only teases and a short first sentence says what happened."""
    if not text or is_plain(headline.text) or has_label(headline.text):
        return headline
    first = text[0].text
    tells = novelty(headline.text, terms_of(first)) <= 0.5 and is_plain(first)
    stands = _is_statement(first) and not leans_back(first)
    return text[0] if tells and stands and reading_words(first) <= _BRIEF_WORDS else headline


def _body(headline: str, text: Sequence[Evidence]) -> Sequence[Evidence]:
    """The first sentence of the report that is news, and the next if that adds to it."""
    said = terms_of(headline)
    if text and text[0].text[0] in "[【(（":
        # What follows a label such as [Satire] must not run without it.
        return text[:1] if is_intact(text[0].text) else []
    # "It" or "the company" is the headline's subject for as long as the text only repeats that.
    repeats = 0
    for position, sentence in enumerate(one.text for one in text[:_OPENERS]):
        if not _is_statement(sentence) or has(sentence, "connectives"):
            continue
        if not _adds(sentence, said):
            repeats += position == repeats and novelty(sentence, said) < _NOVEL_SECOND
        elif _is_on_the_story(sentence, position, said, follows=position == repeats):
            more = any(_goes_on(sentence, one.text, said) for one in text[position + 1 :][:1])
            return text[position : position + 1 + more]
    return []


def readable(evidence: Sequence[Evidence], language: str) -> Sequence[Evidence]:
    """What is in the reader's language, or else all of it."""
    own = [one for one in evidence if language_of(one.text, one.link.language) == language]
    return own or evidence


def _is_on_the_story(text: str, position: int, said: frozenset[str], *, follows: bool) -> bool:
    """Neither a trailer for other news, nor dependent on words that the reader has not seen."""
    shared = len(terms_of(text) & said)
    if follows:
        # A headline such as "Agent 5.2" has next to no words for its text to share.
        return bool(shared or position) or len(said) <= _BARE_HEADLINE
    # After an opening that was passed over, only a sentence that states the news will do.
    least = max(2, _LEAST_BEARING * len(said)) if position else 1
    return shared >= least and not has(text, "refers_back")


def _goes_on(first: str, second: str, said: frozenset[str]) -> bool:
    fits = reading_words(f"{first} {second}") <= _STORY_WORDS
    return fits and _is_statement(second) and _adds(second, said | terms_of(first), _NOVEL_SECOND)


def _is_statement(text: str) -> bool:
    whole = is_intact(text) and reading_words(text) <= _LONGEST_SENTENCE
    return whole and not (is_chatty(text) or has(text, "asides"))


def _adds(text: str, said: frozenset[str], least: float = _LEAST_NOVELTY) -> bool:
    return len(terms_of(text) - said) >= _LEAST_NEW_TERMS and novelty(text, said) >= least


# Whether a source's headline or sentence still reads well when it is lifted out of its article.

_TEASING = re.compile(r"[?？!！…]|\.\.\.")
_SPEAKING = re.compile(r"[?？!！]|^[\"“‘'„«「–—-]")
# Paragraphs run together, a heading run into its text, an address or code.
_GARBLED = re.compile(
    r" [a-z]{4,30}[A-Z][a-z]{0,30} | [A-Z][a-z]{1,30} (?:The|This|That|In|It|To|For|When|If) "
    r"|https?://|[{}|=]|：[^：“]{1,80}："
)


@lru_cache(maxsize=1024)  # Choosing a quotation compares the same few sentences many times.
def terms_of(text: str) -> frozenset[str]:
    return frozenset(roots(terms(text, language_of(text))))


def is_plain(headline: str) -> bool:
    """Neither a teaser nor an opinion."""
    teases = _TEASING.search(headline) or has(headline, "teasers")
    return not (teases or cues(headline) - {"event"})


def is_chatty(sentence: str) -> bool:
    """In the writer's or a speaker's own voice, which the briefing would seem to adopt."""
    return bool(_SPEAKING.search(sentence)) or has(sentence, "chatty")


def is_intact(sentence: str) -> bool:
    """Finished, and not a piece of a longer quotation."""
    paired = sum(map(sentence.count, '"“”„«»「」')) % 2 == 0
    return paired and is_finished(sentence) and not _GARBLED.search(sentence)


def leans_back(sentence: str) -> bool:
    """Makes sense only after the sentence before it."""
    return has(sentence, "connectives") or has(sentence, "refers_back")


def has(text: str, kind: str) -> bool:
    """Whether it matches the patterns of that kind in its language's file."""
    return rules(language_of(text)).pattern(kind).search(text) is not None


def novelty(text: str, said: set[str] | frozenset[str]) -> float:
    """The share of the text's terms that are not among those already `said`."""
    own = terms_of(text)
    return len(own - said) / len(own) if own else 0


# A mail's subject and preheader, made of the page's own headlines or whole openings of them.

LIMITS: dict[Role, tuple[int, int]] = {"subject": (50, 20), "preheader": (90, 35)}
"""The house style's, in letters and then in full-width characters."""

_SHORTEST_PHRASE = 4
# A question, a quotation or a second statement may reverse what stands before it.
_TURN = re.compile(r"[?？:：;—–\"“”„«»‘「(（]| '| - |\. ")


def subject_lines(headlines: Sequence[Line]) -> list[Line]:
    """From headlines in page order."""
    waiting = [list(_phrases(line)) for line in headlines]
    return [
        _filled(waiting, limits).but(role=role, about="")
        for role, limits in LIMITS.items()
        if waiting
    ]


def _filled(waiting: list[list[Line]], limits: tuple[int, int]) -> Line:
    """Takes the first story off the list, and the next one too if both fit."""
    phrases = waiting.pop(0)
    first = next((one for one in phrases if overflow(one.text, limits) <= 1), phrases[-1])
    language = language_of(first.text)
    semicolon = "；" if rules(language).get("full_width") else "; "
    for second in waiting[0] if waiting else ():
        both = first.text + semicolon + second.text
        # One story's label would seem to be the other's too.
        alike = language_of(second.text) == language
        if alike and overflow(both, limits) <= 1 and not any(map(has_label, both.split(semicolon))):
            waiting.pop(0)
            return first.but(text=both, cites=tuple(dict.fromkeys(first.cites + second.cites)))
    return first


def _phrases(line: Line) -> Iterator[Line]:
    """The headline, then ever shorter openings of it that mean what they meant in the whole."""
    text = re.sub(r"(?<=.)。$|(?<=[a-z0-9]{2})\.$", "", line.text)
    yield line.but(text=text)
    if has_label(text):
        return
    own = rules(language_of(text))
    least = _SHORTEST_PHRASE * (1.5 if own.get("full_width") else 1)
    for end in reversed(list(own.pattern("clause_ends").finditer(text))):
        opening, rest = text[: end.start()], text[end.start() :]
        changes = _TURN.search(text) or own.pattern("hedges").search(rest)
        unfinished = own.pattern("dependent_clauses").search(opening)
        if reading_words(opening) >= least and not (changes or unfinished):
            yield line.but(text=opening)


# One line on what a project does, from its own description.

_PROJECT_WORDS = 20

_ELABORATION = re.compile(
    r"—|[;；，]|: |, (?=(?:\w{2,20}ing|built|with|so|which)\b)| (?=(?:that|which) )"
)
_NAMED = re.compile(r"([^:：]{1,30}?)(?:: |：|,? is )(?=.{10})")


def best_description(project: Project, material: Material, language: str) -> Evidence | None:
    """The first sentence that says what the project is, rather than sells it."""
    own = [one for one in material.evidence_on(project.repo) if one.link.url == project.url]
    phrases = [one.but(text=_essence(one.text, project)) for one in readable(own, language)]
    return min(
        phrases, key=lambda one: (reading_words(one.text) < 3, _sells(one.text)), default=None
    )


def _sells(text: str) -> bool:
    return re.search(r"[!！?？]|\b(?:[Yy]ou|I|[Ww]e)\b(?!-)|^(?:There|No|Stop)\b", text) is not None


def _essence(text: str, project: Project) -> str:
    """Without the name that the page already shows, and without a long list of features."""
    owner, _, name = map(plain, project.repo.partition("/"))
    named = _NAMED.match(text)
    if named and (plain(named[1]).endswith(name) or owner.startswith(plain(named[1]))):
        text = text[named.end() :]
    if text.split()[0].islower():
        text = text[0].upper() + text[1:]
    if reading_words(text) <= _PROJECT_WORDS:
        return text
    openings = (text[: found.start()] for found in _ELABORATION.finditer(text))
    return next((opening for opening in openings if reading_words(opening) >= 5), text)
