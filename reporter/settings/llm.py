"""The model, its limits and its prices."""

import os
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, SecretStr

from reporter.settings.fields import BaseUrl, Section, Token

AgentName = Literal[
    "news_researcher",
    "github_researcher",
    "analyst",
    "writer",
    "reviewer",
    "manager",
    "specialist",
    "planner",
    "investigator",
    "synthesiser",
]


class AgentTuning(Section):
    """What is left out comes from `config/agents.yaml`, then from the `llm` section."""

    model: str | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: int | None = Field(None, gt=0)
    timeout: float | None = Field(None, gt=0)


class Prices(Section):
    """For a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    currency: str = "USD"

    def cost(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class ManagerLimits(Section):
    """Past any of these, the hierarchical process gives way to the plain analysis."""

    steps: int = Field(8, gt=0)
    """Model calls, the specialists' included."""
    tokens: int = Field(120_000, gt=0)
    seconds: float | None = Field(None, gt=0)
    """By default, a third of the time that is left."""


def _headers(given: dict[str, SecretStr]) -> dict[str, SecretStr]:
    for name, value in given.items():
        if not re.fullmatch(r"[\w-]+:[ -~]+", f"{name}:{value.get_secret_value()}", re.ASCII):
            raise ValueError("write each as name: value, on one line and in ASCII")
    # The name of a variable cannot hold a hyphen.
    return {name.replace("_", "-"): value for name, value in given.items()}


class Llm(Section):
    model: str = "gpt-6-luna"
    base_url: BaseUrl = Field(
        default_factory=lambda: os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1",
        validate_default=True,
    )
    """Any OpenAI-compatible endpoint; OPENAI_BASE_URL by default."""
    api_key: Token = Field(
        default_factory=lambda: SecretStr(os.environ.get("OPENAI_API_KEY", "")),
        validate_default=True,
    )
    """OPENAI_API_KEY by default."""
    headers: Annotated[dict[str, SecretStr], AfterValidator(_headers)] = Field(default_factory=dict)
    """Added to every request. Their values are secrets."""
    context: int = Field(128_000, ge=2000)
    """The model's window in tokens, for a prompt and its reply together."""
    timeout: float = Field(180, gt=0)
    """Seconds for one request."""
    extra_body: dict[str, Any] = Field(default_factory=dict)
    """A provider's own parameters, added to every request, such as reasoning_effort."""
    per_second: float = Field(2, gt=0)
    burst: int = Field(6, ge=1)
    token_budget: int = Field(500_000, gt=0)
    """Tokens in and out for one run."""
    time_budget: float | None = Field(None, gt=0)
    """Seconds for one run; it always ends early enough for extraction to finish."""
    process: Literal["parallel", "sequential", "hierarchical"] = "parallel"
    manager: ManagerLimits = Field(default_factory=ManagerLimits)
    agents: dict[AgentName, AgentTuning] = Field(default_factory=dict)
    prices: Prices | None = None

    def model_of(self, agent: AgentName) -> str:
        return self.agents.get(agent, AgentTuning()).model or self.model
