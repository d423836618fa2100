"""From counter-model to everyday words (NL2FOL's module C)."""

import dspy


class TellCounterExample(dspy.Signature):
    """Tell a situation in a few everyday sentences, starting with "Imagine". State every fact,
    the negative ones too, and add none. Describe numbered things by what they are ("a cat"). Do not
    mention logic, premises or the argument."""

    facts: list[str] = dspy.InputField()
    story: str = dspy.OutputField()
