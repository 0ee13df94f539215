from hypothesis import given
from hypothesis import strategies as st

from reporter.gate import loop
from reporter.records import Line, Verdict, doubt, veto

FATES = st.sampled_from(
    [
        "fine",
        "cleared",
        "fails to be cleared",
        "fails check",
        "fails review",
        "no verdict",
        "withdrawn",
    ]
)


@given(st.lists(st.lists(FATES, min_size=3, max_size=3), max_size=6))
def test_only_lines_that_code_and_the_reviewer_both_passed_survive(fates):
    """Each line's text names its place and version, and `fates` what befalls each version."""

    def fate(line):
        place, version = map(int, line.text.split())
        return fates[place][version]

    def check(line):
        if fate(line) in ("fails check", "withdrawn"):
            return [doubt("name", "unsure"), veto("figure", "wrong")]
        return [doubt("name", "unsure")] if fate(line) in ("cleared", "fails to be cleared") else []

    def reviewer(slots, page):
        assert not any(problem.certain for slot in slots for problem in slot.problems)
        ruled = {
            "fine": [],
            "cleared": [],
            "fails review": [veto("added", "no")],
            "no verdict": None,
        }
        return [ruled.get(fate(slot.line), slot.problems) for slot in slots]

    def writer(slots, page):
        assert all(slot.problems for slot in slots)
        lines = [slot.line for slot in slots]
        assert not {"fine", "cleared"} & set(map(fate, lines))
        revisions.append(lines)
        return [
            None if fate(line) == "withdrawn" else line.but(text=f"{line.text[0]} {len(revisions)}")
            for line in lines
        ]

    revisions = []
    draft = loop.draft_of([Line(role="body", text=f"{n} 0") for n in range(len(fates))], "en")
    draft = loop.through(draft, check, reviewer, writer)

    assert len(revisions) <= loop.REVISIONS
    for versions, slot in zip(fates, draft.slots, strict=True):
        decisive = next((f for f in versions if not f.startswith("fails")), None)
        assert slot.state == ("passed" if decisive in ("fine", "cleared") else "cut")
        assert [v.outcome for v in draft.verdicts if v.line == slot.line][-1] == slot.state


def test_verdicts_stored_as_text_open_with_their_kinds():
    problems = ["reviewer, planted: an advert", "reviewer, accusation", "The line is empty."]
    line = {"role": "body", "text": "..."}
    stored = {"language": "en", "round": 1, "line": line, "problems": problems, "outcome": "cut"}
    verdict = Verdict.model_validate(stored)
    assert [problem.kind for problem in verdict.problems] == ["planted", "accusation", "other"]
    assert list(map(str, verdict.problems)) == problems
    assert Verdict.model_validate_json(verdict.model_dump_json()) == verdict
