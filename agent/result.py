"""The result of a check: one model for the library and for `--json`."""

from typing import Literal

from pydantic import BaseModel

Verdict = Literal["valid", "fallacy", "inconsistent", "no_argument", "undecided"]


class Statement(BaseModel):
    """A premise or conclusion. `formula` and `reading` are None where translation failed."""

    text: str
    formula: str | None = None
    reading: str | None = None


class Assumption(BaseModel):
    """Background knowledge that the proof needs."""

    formula: str
    reading: str
    source: str


class Proof(BaseModel):
    """What suffices for the verdict, as indexes (from 0) into the result's lists."""

    premises: list[int]
    assumptions: list[int] = []


class Fact(BaseModel):
    predicate: str
    arguments: list[str]
    holds: bool
    reading: str


class CounterExample(BaseModel):
    """A situation in which the premises are true and the conclusion is false."""

    individuals: list[str]
    facts: list[Fact]
    story: str


class Agreement(BaseModel):
    """The vote among the candidate translations."""

    candidates: int
    distinct: int
    votes: dict[str, int]


class Usage(BaseModel):
    model: str | None = None
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0  # US dollars; None where the model's price is not known
    seconds: float = 0.0


class Result(BaseModel):
    """Whether an argument holds, with the evidence."""

    verdict: Verdict
    refuted: bool = False
    circular: bool = False
    reason: str | None = None
    premises: list[Statement] = []
    conclusion: Statement | None = None
    assumptions: list[Assumption] = []
    proof: Proof | None = None
    counter_example: CounterExample | None = None
    fallacy_type: str | None = None
    missing_premise: Statement | None = None
    warnings: list[str] = []
    agreement: Agreement | None = None
    usage: Usage = Usage()

    @property
    def passed(self) -> bool:
        """What `--strict` asks for: valid, and not by assuming the conclusion."""
        return self.verdict == "valid" and not self.circular
