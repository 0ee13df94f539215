"""CrewAI agents and crews, whose every model call goes through the gateway."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from crewai import Agent, BaseLLM, Crew, Process, Task
from crewai.agents.agent_executor import AgentExecutor, AgentExecutorState
from crewai.hooks import HookAborted
from crewai.tools import tool
from pydantic import Field, PrivateAttr, SkipValidation

from reporter.errors import ModelError, ReporterError
from reporter.llm.gateway import Budget, Gateway
from reporter.llm.request import Answer, Request
from reporter.settings.sections import AgentName, AgentTuning
from reporter.writing.prompts import Prompts

A = TypeVar("A", bound=Answer)

TURNS = 4
"""Rounds of tool calls, after which CrewAI makes an agent answer."""
_MESSAGE_KEYS = ("role", "content", "tool_calls", "tool_call_id")


class GatewayLLM(BaseLLM):
    gateway: SkipValidation[Gateway] = Field(exclude=True)
    request: SkipValidation[Request] = Field(exclude=True)
    within: SkipValidation[Budget | None] = Field(None, exclude=True)
    opening: tuple[str, str] | None = Field(None, exclude=True)
    """A system message and the material. Agents that share them share a provider's cache."""
    failure: SkipValidation[ReporterError | None] = Field(None, exclude=True)

    def call(self, messages: Any, tools: Any = None, *_: Any, **__: Any) -> Any:
        turns = [{key: turn[key] for key in _MESSAGE_KEYS if key in turn} for turn in messages]
        if self.opening:
            system, material = self.opening
            asked = "\n\n".join([material, turns[0]["content"], turns[1]["content"].strip()])
            turns[:2] = {"role": "system", "content": system}, {"role": "user", "content": asked}
        untried = bool(tools) and not any(turn["role"] == "tool" for turn in turns)
        request = replace(self.request, messages=turns, tools=tools or (), must_use_tools=untried)
        try:
            answer = self.gateway.ask(request, self.within)
        except ReporterError as error:
            self.failure = error
        else:
            # An agent that has worked with tools takes its final answer as text.
            as_text = isinstance(answer, Answer) and len(turns) > 2
            return answer.model_dump_json() if isinstance(answer, Answer) and as_text else answer
        # This kind skips the agent's retries. It is raised clear of the cause, since CrewAI
        # would also retry on finding a 429 in the chain.
        raise HookAborted("the gateway gave up")

    def supports_function_calling(self) -> bool:
        return True

    def get_context_window_size(self) -> int:
        """Code bounds every prompt; CrewAI's own remedy is to summarise the evidence away."""
        return 1_000_000

    def get_input_tokens_count(self, *_: Any, **__: Any) -> int:
        return 0


class _Executor(AgentExecutor):
    # Left to itself, CrewAI builds a new class for each agent's state: a quarter of a task's work.
    initial_state: Any = AgentExecutorState

    @classmethod
    def flow_definition(cls) -> Any:
        """A subclass does not inherit the steps."""
        return AgentExecutor.flow_definition()


class _NoLog:
    def reset(self) -> None: ...

    def update(self, *_: Any) -> None: ...


class _Crew(Crew):
    # CrewAI logs every task to one SQLite file, on whose lock parallel crews would queue. No
    # public setting turns that off, so a test holds this private name.
    _task_output_handler: Any = PrivateAttr(default_factory=_NoLog)


class Agents:
    """Creates a fresh agent for every task, since one cannot work on two at once."""

    def __init__(self, gateway: Gateway, prompts: Prompts) -> None:
        self.gateway, self.prompts = gateway, prompts

    def do(
        self,
        task: str,
        shape: type[A],
        *,
        check: Callable[[A], object] | None = None,
        tools: Sequence[Callable[..., str]] = (),
        specialists: Sequence[Agent] = (),
        within: Budget | None = None,
        **values: Any,
    ) -> A:
        """Runs one crew; with specialists, the task's agent manages them. Raises ModelError."""
        config = self.prompts.tasks[task]
        agent = self.create(config["agent"], shape, check, within, **values)
        work = Task(
            name=task,
            description=self.prompts.fill(config["description"], **values),
            expected_output=self.prompts.fill(config["expected_output"], **values),
            agent=None if specialists else agent,
            tools=[tool(function.__name__)(function) for function in tools],
            output_pydantic=shape,
            # Without this, CrewAI appends the schema and an order not to paraphrase.
            response_model=shape,
        )
        if specialists:
            crew = _Crew(
                agents=list(specialists),
                tasks=[work],
                process=Process.hierarchical,
                manager_agent=agent,
            )
        else:
            crew = _Crew(agents=[agent], tasks=[work])
        try:
            answer = getattr(crew.kickoff(), "pydantic", None)
        except HookAborted:
            answer = None
        for member in (*specialists, agent):
            # CrewAI hands a specialist's failure to the manager as if it were an answer.
            if isinstance(member.llm, GatewayLLM) and member.llm.failure:
                raise member.llm.failure
        if not isinstance(answer, shape):
            raise ModelError(f"the {config['agent']} gave no answer")
        return answer

    def create(
        self,
        name: AgentName,
        shape: type[A] | None = None,
        check: Callable[[A], object] | None = None,
        within: Budget | None = None,
        reports: str = "",
        **values: Any,
    ) -> Agent:
        config, llm = self.prompts.agents[name], self.gateway.llm
        chosen = llm.agents.get(name, AgentTuning()).model_dump(exclude_none=True)
        tuning = {"model": llm.model, "timeout": llm.timeout} | config | chosen
        request = Request(
            agent=name,
            shape=shape,
            check=check,
            **{key: tuning[key] for key in AgentTuning.model_fields},
        )
        caution = self.prompts.fill(self.prompts.tasks["parts"]["caution"])
        opening = (caution, f"<data>\n{reports}\n</data>") if reports else None
        return Agent(
            role=self.prompts.fill(config["role"], **values),
            goal=self.prompts.fill(config["goal"], **values),
            backstory=self.prompts.fill(config["backstory"], **values),
            llm=GatewayLLM(
                model=request.model,
                gateway=self.gateway,
                request=request,
                within=within,
                opening=opening,
            ),
            executor_class=_Executor,
            max_iter=TURNS,
            max_retry_limit=0,
            respect_context_window=False,
        )
