from hypothesis import given
from hypothesis import strategies as st

from reporter.checks import gate
from reporter.records import Line

FATES = st.sampled_from(["fine", "fails check", "fails review", "no verdict", "withdrawn"])


@given(st.lists(st.lists(FATES, min_size=3, max_size=3), max_size=6))
def test_only_lines_that_code_and_the_reviewer_both_passed_survive(fates):
    """Each line's text names its place and version, and `fates` what befalls each version."""

    def fate(line):
        place, version = map(int, line.text.split())
        return fates[place][version]

    def check(line):
        return ["wrong"] if fate(line) in ("fails check", "withdrawn") else []

    def reviewer(lines):
        assert not any(map(check, lines))
        return [{"fails review": ["no"], "no verdict": None}.get(fate(line), []) for line in lines]

    def writer(lines, problems):
        assert all(problems)
        assert "fine" not in map(fate, lines)
        revisions.append(lines)
        return [
            None if fate(line) == "withdrawn" else line.but(text=f"{line.text[0]} {len(revisions)}")
            for line in lines
        ]

    revisions = []
    draft = gate.draft_of([Line(role="body", text=f"{n} 0") for n in range(len(fates))], "en")
    draft = gate.reviewed(draft, check, reviewer)
    while draft.needs_revision:
        draft = gate.reviewed(gate.revised(draft, writer), check, reviewer)

    assert len(revisions) <= gate.REVISIONS
    for versions, slot in zip(fates, draft.slots, strict=True):
        decisive = next((f for f in versions if not f.startswith("fails")), None)
        assert slot.state == ("passed" if decisive == "fine" else "cut")
        assert [v.outcome for v in draft.verdicts if v.line == slot.line][-1] == slot.state
