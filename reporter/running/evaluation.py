"""Whether a model is good enough to write and to review: what it is asked, and how it is marked."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from reporter.editions.schedule import jobs_for, slots
from reporter.editions.status import Cost
from reporter.errors import ModelError, ReporterError, UsageError
from reporter.llm.probe import ask_for_json, ask_with_tool
from reporter.making.child import Progress, run_task
from reporter.monitoring import scrub
from reporter.records import Edition, Finding, Objection, Record, Usage
from reporter.resources import CONFIG, read_yaml
from reporter.running import runner, tasks
from reporter.running.runner import EditionResult, result_of
from reporter.running.sample import sample_day
from reporter.settings import Briefing, Llm, Settings
from reporter.store import editions
from reporter.store.database import Database, usable_folder
from reporter.writing.verifying import Claim

Grade = Literal["good", "usable", "not good enough"]

_MONTH = timedelta(30)


class Case(NamedTuple):
    claim: Claim
    is_true: bool


class WriterMarks(Record):
    grade: Grade
    sentences: int
    stopped: int
    """At the first try."""
    failure: str = ""


class ReviewerMarks(Record):
    grade: Grade
    faults: int
    caught: int
    vetoed: int
    """Those of the caught that code stopped before the reviewer saw them."""
    true_sentences: int
    true_stopped: int
    failure: str = ""


class Month(Record):
    editions: int
    tokens: int
    cost: Cost | None


class Evaluation(Record):
    writer: WriterMarks
    reviewer: ReviewerMarks
    tools_failure: str
    """Empty if tools work."""
    edition: Usage
    month: Month
    pages: list[Path]

    @property
    def exit_code(self) -> int:
        return int("not good enough" in (self.writer.grade, self.reviewer.grade))


def evaluate(settings: Settings, name: str | None, progress: Progress | None) -> Evaluation:
    """Has the model write the sample day in a briefing's languages, and judge known claims."""
    briefing = settings.briefings[settings.briefing_named(name or next(iter(settings.briefings)))]
    if (llm := settings.llm) is None:
        raise UsageError("There is no model to evaluate. Add an `llm` section to the settings.")

    def failure(ask: Callable[[Llm, str], str], model: str) -> str:
        try:
            ask(llm, model)
        except ModelError as error:
            return scrub(str(error), settings)
        return ""

    if cause := failure(ask_for_json, llm.model):
        raise ReporterError(f"{llm.model} cannot be evaluated: {cause}")
    edition, result = _written_sample(settings, briefing, progress)
    asked = cases()
    verify = partial(tasks.verify, claims=[case.claim for case in asked])
    reviewer = reviewer_marks(asked, run_task(verify, settings, "verify"))
    return Evaluation(
        writer=_writer_marks(edition, reviewer.grade),
        reviewer=reviewer,
        tools_failure=failure(ask_with_tool, llm.model_of("investigator")),
        edition=result.llm,
        month=_month(result.llm, briefing, llm),
        pages=[files["html"] for files in result.files.values()],
    )


def _written_sample(
    settings: Settings, briefing: Briefing, progress: Progress | None
) -> tuple[Edition, EditionResult]:
    """In a database of its own, so that no stored reply answers for the model."""
    folder = usable_folder(settings.data_dir / "evaluation").absolute()
    with (
        tempfile.TemporaryDirectory(dir=folder) as scratch,
        sample_day(Path(scratch), briefing.languages) as (sample, as_of),
        closing(Database.open(sample)) as db,
    ):
        trial = sample.model_copy(update={"llm": settings.llm, "run_timeout": settings.run_timeout})
        [job] = jobs_for(trial, None, as_of)
        run = runner.run(db, trial, job.but(sample=True, folder=folder), progress=progress)
        if not run.row.revision:
            raise ReporterError(f"The sample edition was not made: {run.row.reason}")
        with db.read() as connection:
            edition = editions.read(connection, run.row.id, run.row.revision)
        return edition, result_of(db, trial, run)


def cases() -> list[Case]:
    return [
        Case(Claim(claim=text, source=case["source"], language=language), fault == "none")
        for case in read_yaml(CONFIG / "evaluation.yaml")["cases"]
        # In an order that does not give the answers away.
        for language, fault, text in sorted(case["claims"], key=lambda claim: len(claim[2]) % 7)
    ]


def reviewer_marks(asked: Sequence[Case], findings: Sequence[Sequence[Finding]]) -> ReviewerMarks:
    """A sentence that got no verdict is neither caught nor passed."""
    failures = [one.message for found in findings for one in found if one.kind == "unreviewed"]
    faults = [found for case, found in zip(asked, findings, strict=True) if not case.is_true]
    true = [found for case, found in zip(asked, findings, strict=True) if case.is_true]
    caught = sum(bool(found) and found[-1].kind != "unreviewed" for found in faults)
    vetoed, stopped = sum(map(_is_vetoed, faults)), sum(map(bool, true))
    worst = max((len(faults) - caught) / (len(faults) - vetoed), stopped / len(true))
    return ReviewerMarks(
        grade=_grade(1 if failures else worst, good=0.12, usable=0.25),
        faults=len(faults),
        caught=caught,
        vetoed=vetoed,
        true_sentences=len(true),
        true_stopped=stopped,
        failure=next(iter(failures), ""),
    )


def _writer_marks(edition: Edition, reviewer: Grade) -> WriterMarks:
    """A reviewer that is not good enough has no say in them."""
    drafted = [verdict for verdict in reversed(edition.verdicts) if verdict.round == 1]
    first = {(verdict.language, verdict.line): verdict.problems for verdict in drafted}.values()
    heeded = reviewer != "not good enough"
    stopped = sum(
        _is_vetoed(found) or (heeded and any(one.kind != "unreviewed" for one in found))
        for found in first
    )
    failures = [
        f"{step}: {reason}"
        for step, reason in edition.stand_ins.items()
        if step != "review" and (heeded or step != "write" or not first)
    ]
    return WriterMarks(
        grade=_grade(1 if failures or not first else stopped / len(first), good=0.15, usable=0.35),
        sentences=len(first),
        stopped=stopped,
        failure="; ".join(failures),
    )


def _month(edition: Usage, briefing: Briefing, llm: Llm) -> Month:
    today = datetime.now(briefing.zone).date()
    count = len(list(takewhile(lambda slot: slot.date < today + _MONTH, slots(briefing, today))))
    cost = None
    if llm.prices:
        amount = count * llm.prices.cost(edition.input_tokens, edition.output_tokens)
        cost = Cost(amount=amount, currency=llm.prices.currency)
    tokens = count * (edition.input_tokens + edition.output_tokens)
    return Month(editions=count, tokens=tokens, cost=cost)


def _is_vetoed(found: Sequence[Finding]) -> bool:
    """By code."""
    return any(
        one.certain and one.kind not in (*get_args(Objection), "unreviewed") for one in found
    )


def _grade(share_wrong: float, good: float, usable: float) -> Grade:
    return (
        "good" if share_wrong <= good else "usable" if share_wrong <= usable else "not good enough"
    )
