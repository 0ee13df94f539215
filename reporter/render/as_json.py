"""One language of an edition for programs: what readers get, with each line's citations."""

from typing import Any

from reporter.records import Edition, Link


def as_json(edition: Edition, language: str, *, quote_sources: bool = True) -> dict[str, Any]:
    """Nothing that the gate cut, and nothing about the operator's sources or editors."""
    evidence = {sentence.id: sentence for sentence in edition.evidence}

    def source(link: Link) -> dict[str, str]:
        outlet = link.outlet.get(language, link.outlet["en"])
        return {"outlet": outlet, "title": link.title, "url": link.url, "language": link.language}

    def citation(number: int) -> dict[str, str]:
        cited = evidence[number]
        told = {"told": cited.told.date.isoformat()} if cited.told else {}
        key = "printed" if cited.kind == "printed" else "text"
        text = {key: cited.text} if quote_sources and cited.text else {}
        return source(cited.link) | told | text

    page = edition.pages[language]
    entries = {entry.id: entry for entry in edition.stories}
    return {
        "briefing": edition.briefing,
        "title": edition.titles[language],
        "kind": edition.kind,
        "date": edition.date.isoformat(),
        "language": language,
        "cutoff": edition.cutoff.isoformat(),
        "written_by": edition.written_by,
        "corrections": [c.notes[language] for c in edition.corrections if language in c.notes],
        "stories": [
            {
                "id": line.about,
                "headline": line.text,
                "update": entries[line.about].update,
                "earlier": [
                    {"date": told.date.isoformat(), "id": told.story}
                    for told in entries[line.about].earlier
                ],
                "links": [source(link) for link in entries[line.about].links],
            }
            for line in edition.leads(language)
        ],
        "watched": [
            {
                "name": event.name,
                "headline": edition.watched_line(event, language),
                "links": [source(link) for link in event.links],
            }
            for event in edition.watched
        ],
        "projects": [
            p.model_dump(include={"repo", "url", "stars", "stars_gained"})
            for p in edition.every_project
        ],
        "lines": [
            line.model_dump(include={"role", "about", "text", "by"})
            | {"citations": [citation(number) for number in line.cites if number in evidence]}
            for line in page
        ],
    }
