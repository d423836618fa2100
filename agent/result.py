"""The result of a check: one model for the library, `--json`, HTTP and MCP."""

from typing import Literal

from pydantic import BaseModel, computed_field

FORMAT_VERSION = 1
GUESS_WORTH_SHOWING = 0.6
SO_IT_FAILS = "Then the premises can all be true while the conclusion is false."
Verdict = Literal["valid", "fallacy", "inconsistent", "no_argument", "undecided"]
Assessment = Literal["fallacious", "reasonable"]
Origin = Literal["question", "context", "knowledge", "answer"]


class Statement(BaseModel):
    """A premise or conclusion. `formula` and `reading` are None where translation failed."""

    text: str
    formula: str | None = None
    reading: str | None = None
    start: int | None = None  # its place in the text as it was given, counted in code points
    end: int | None = None


class Translated(Statement):
    """A sentence outside any argument, and what its formula may have lost."""

    version: int = FORMAT_VERSION
    warnings: list[str] = []


class LeftOut(BaseModel):
    """A formula that has no axiom."""

    formula: str
    reason: str


class Axiomatised(Translated):
    """A sentence with its axioms, in the notation of description logic."""

    axioms: list[str]
    left_out: list[LeftOut]


class Assumption(BaseModel):
    """Background knowledge that the proof needs."""

    formula: str
    reading: str
    source: Literal["grammar", "nli", "llm", "user"]


class Source(BaseModel):
    """A sentence that a step of an answer rests on, or goes against."""

    origin: Origin
    passage: int | None = None  # of the context, counted from 0
    text: str
    start: int | None = None  # its place in the question, the passage or the answer
    end: int | None = None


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
    story: str  # empty if the situation cannot be told in readable English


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

    def plus(self, other: "Usage") -> "Usage":
        counts = {
            name: getattr(self, name) + getattr(other, name)
            for name in ("calls", "input_tokens", "output_tokens", "seconds")
        }
        cost = None if self.cost is None or other.cost is None else self.cost + other.cost
        return Usage(model=self.model or other.model, cost=cost, **counts)


class Result(BaseModel):
    """Whether an argument holds, with the evidence. docs/formats.md lists every field.

    `verdict` is the solver's answer, and `passed`, which is also the result's truth value, says whether to accept the
    argument. For one that does not follow, read `assessment`, `missing_premise`, `critical_question` and
    `counter_example`. For one that is undecided, read `reason`.
    """

    version: int = FORMAT_VERSION
    verdict: Verdict
    refuted: bool = False
    circular: bool = False
    dilemma: bool = False  # valid, on the strength of an either/or premise
    reason: str | None = None
    premises: list[Statement] = []
    conclusion: Statement | None = None
    conclusion_inferred: bool = False  # nothing in the text marks it
    drawn: list[Statement] = []  # what else the author infers, which is therefore no premise
    failed_steps: list[Statement] = []  # on the way to a valid conclusion
    assumptions: list[Assumption] = []
    follows_if: list[Assumption] = []  # for `undecided`: with these, cvc5 proves the conclusion
    proof: Proof | None = None
    counter_example: CounterExample | None = None
    assessment: Assessment | None = None  # it never changes the verdict
    fallacy_type: str | None = None  # only for a fallacious one
    fallacy_name: str | None = None  # the everyday one, where the type is coarse
    fallacy_confidence: float | None = None  # 1 if read from the formulas, less if guessed from the wording
    missing_premise: Statement | None = None
    critical_question: str | None = None
    sources: list[Source] = []  # for an answer to a question
    arithmetic: Literal["holds", "wrong"] | None = None  # of the sums that a step writes out
    stray_numbers: list[str] = []  # in a step, that nothing before it gives
    warnings: list[str] = []
    agreement: Agreement | None = None
    usage: Usage = Usage()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        """What `--strict` asks for: valid, not by assuming the conclusion, and with no false step on the way."""
        return self.verdict == "valid" and not self.circular and not self.failed_steps

    def __bool__(self) -> bool:
        return self.passed

    @property
    def is_a_fault(self) -> bool:
        """Was it shown wrong? An argument that is reasonable, though not deductive, was not."""
        return (self.verdict == "fallacy" and self.assessment != "reasonable") or self.verdict == "inconsistent"

    @property
    def names_a_fallacy(self) -> bool:
        """Is its type sure enough to be shown to a person?"""
        return bool(self.fallacy_type) and (self.fallacy_confidence or 1) >= GUESS_WORTH_SHOWING

    @property
    def feedback(self) -> str:
        """Why the argument did not pass, worded for its author's next attempt. Empty if it passed."""
        if self.passed:
            return ""
        if self.failed_steps:
            return " ".join(
                f"The step “{each.text}” is not proved by what comes before it." for each in self.failed_steps
            )
        if self.verdict == "valid":
            return "The argument is circular: its conclusion only repeats a premise."
        if self.verdict == "inconsistent":
            clashing = [self.premises[index].text for index in self.proof.premises] if self.proof else []
            return " ".join(
                ["These premises cannot all be true:", *clashing, *(each.reading for each in self.assumptions)]
            )
        if self.arithmetic == "wrong":
            return f"A sum is wrong. {self.reason}"
        if self.verdict != "fallacy" or not self.conclusion:
            return f"The argument could not be checked. {self.reason} State the premises plainly, then “So …”."
        parts = [f"“{self.conclusion.text}” {'contradicts' if self.refuted else 'does not follow from'} the premises."]
        if self.fallacy_confidence == 1:
            parts.append(f"The fault is {self.fallacy_type}.")
        if self.counter_example and self.counter_example.story:
            parts.append(f"{self.counter_example.story} {SO_IT_FAILS}")
        if self.missing_premise:
            parts.append(f"It would need a further premise, such as: {self.missing_premise.text}")
        return " ".join(parts)


class Inference(BaseModel):
    """One step of a longer text. `text[start:end]` is where its conclusion is drawn."""

    start: int
    end: int
    result: Result
    # What stands between the step before and this one. The last step also has what comes after it.
    given: list[Statement] = []  # taken as true, unchecked
    skipped: list[Statement] = []  # no claim, or none that the author stands by
