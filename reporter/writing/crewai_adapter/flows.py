"""CrewAI's Flow: its decorators, the options that keep it small, and its wiring as a diagram."""

from collections.abc import Iterator
from typing import Any, Self

from crewai.flow.flow import Flow, FlowState, and_, listen, router, start
from crewai.flow.flow_definition import FlowDefinition
from crewai.memory import Memory

__all__ = ["Flow", "QuietState", "and_", "listen", "mermaid", "quiet_options", "router", "start"]


class QuietState(FlowState):
    def __deepcopy__(self, _: object = None) -> Self:
        """CrewAI copies and serialises all of the day's news for an event that nothing reads."""
        return type(self)()


class _NoStorage:
    """Without a storage of ours, a flow loads a vector database for a memory that is never used."""


def quiet_options() -> dict[str, Any]:
    return {"suppress_flow_events": True, "memory": Memory(storage=_NoStorage())}


def mermaid(flow: FlowDefinition) -> str:
    routers = {label: name for name, step in flow.methods.items() for label in step.emit or ()}
    lines = []
    for name, step in flow.methods.items():
        if step.is_start:
            lines.append(f"{name}([{name}])")
        if step.router:
            lines.append(f"{name}{{{name}}}")
        # A join waits for all of its thick arrows.
        arrow = "==>" if isinstance(step.listen, dict) and "and" in step.listen else "-->"
        for trigger in _triggers(step.listen):
            if trigger in routers:
                lines.append(f"{routers[trigger]} {arrow}|{trigger}| {name}")
            else:
                lines.append(f"{trigger} {arrow} {name}")
    return "\n    ".join(["flowchart TD", *lines])


def _triggers(condition: Any) -> Iterator[str]:
    if isinstance(condition, str):
        yield condition
    elif condition:
        for part in condition.get("and") or condition["or"]:
            yield from _triggers(part)
