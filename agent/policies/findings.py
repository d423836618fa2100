"""The result of a check against a policy: one model for the library, `--json`, HTTP and MCP."""

from typing import Literal

from pydantic import BaseModel, computed_field

from ..result import Usage
from ..runtime.writing import Columns

FORMAT_VERSION = 1
Finding = Literal["supported", "contradicted", "unsupported", "inconsistent", "undecided"]
_WORST_FIRST: tuple[Finding, ...] = ("inconsistent", "contradicted", "unsupported", "undecided")


class Cited(BaseModel):
    id: str
    reading: str
    source: str


class Premise(BaseModel):
    """What was taken from the facts."""

    formula: str
    reading: str
    source: str


class Claim(BaseModel):
    text: str
    finding: Finding
    reading: str | None = None
    rules: list[Cited] = []
    facts: list[Premise] = []
    missing: list[str] = []  # the facts to ask for
    case: list[str] = []  # in which the policy and the facts hold, and the claim does not
    reason: str | None = None

    @property
    def feedback(self) -> str:
        quoted = " ".join(f"“{each}”" for each in dict.fromkeys(rule.source for rule in self.rules) if each)
        verdicts = {
            "contradicted": "is wrong",
            "unsupported": "does not follow from the policy and the facts",
            "inconsistent": "rests on facts or rules that contradict each other",
            "undecided": "could not be checked",
        }
        parts = [f"“{self.text}” {verdicts[self.finding]}.", self.reason, quoted and f"The policy says: {quoted}"]
        return " ".join(filter(None, [*parts, f"Ask first: {'; '.join(self.missing)}." * bool(self.missing)]))


class PolicyResult(BaseModel):
    """Whether an answer keeps to a policy. `finding` is the worst among its `claims`, and `feedback` says why.

    `passed`, which is also the result's truth value, is True if every claim is supported.
    """

    version: int = FORMAT_VERSION
    claims: list[Claim]
    skipped: list[str] = []  # courtesies and questions
    usage: Usage = Usage()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def finding(self) -> Finding:
        found = {each.finding for each in self.claims}
        return next((each for each in _WORST_FIRST if each in found), "supported")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return self.finding == "supported"

    def __bool__(self) -> bool:
        return self.passed

    @computed_field  # type: ignore[prop-decorator]
    @property
    def feedback(self) -> str:
        """Worded for the next attempt at an answer. Empty if it passed."""
        return " ".join(each.feedback for each in self.claims if each.finding != "supported")


COLUMNS = Columns(
    {
        "finding": lambda r: r.finding,
        "passed": lambda r: r.passed,
        "claims": lambda r: "\n".join(f"{each.finding}: {each.text}" for each in r.claims),
        "rules": lambda r: "\n".join(
            dict.fromkeys(rule.source for each in r.claims for rule in each.rules if rule.source)
        ),
        "missing": lambda r: "\n".join(fact for each in r.claims for fact in each.missing),
        "feedback": lambda r: r.feedback,
    }
)
