"""The frozen records that pass between layers. Editions are stored as their JSON."""

from reporter.records.base import Names, Record
from reporter.records.calls import Call, Usage
from reporter.records.edition import (
    Cause,
    Correction,
    Edition,
    Entry,
    Kind,
    Line,
    Role,
    State,
    Verdict,
    Watched,
    slug,
)
from reporter.records.finding import Finding, Objection, doubt, veto
from reporter.records.material import Evidence, Link, Material, Printed, Telling, Theme
from reporter.records.news import Addition, Item, Mark, Project, Release, SourceFailure, Story, Told

__all__ = [
    "Addition",
    "Call",
    "Cause",
    "Correction",
    "Edition",
    "Entry",
    "Evidence",
    "Finding",
    "Item",
    "Kind",
    "Line",
    "Link",
    "Mark",
    "Material",
    "Names",
    "Objection",
    "Printed",
    "Project",
    "Record",
    "Release",
    "Role",
    "SourceFailure",
    "State",
    "Story",
    "Telling",
    "Theme",
    "Told",
    "Usage",
    "Verdict",
    "Watched",
    "doubt",
    "slug",
    "veto",
]
