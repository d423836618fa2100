"""NL2FOL's steps between the claims and the formulas: the entities, their relations, and the properties."""

import dspy

from nl2fol.signatures import Entity, Relation

from ..models.step import Step


class EntityFinder(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("entities")

    def forward(self, sentences: list[str]) -> dspy.Prediction:
        """Gives `entities`, the referring expressions."""
        found = self.predict(sentences=sentences).entities
        return dspy.Prediction(entities=list({entity.phrase.lower(): entity for entity in found}.values()))


class EntityRelater(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("relations")

    def forward(self, sentences: list[str], entities: list[Entity]) -> dspy.Prediction:
        """Gives `relations` of subset and equality. They are proposals, and prove nothing unverified."""
        if len(entities) < 2:
            return dspy.Prediction(relations=[])
        found = self.predict(sentences=sentences, entities=entities).relations
        return dspy.Prediction(relations=[each for each in found if each.left.lower() != each.right.lower()])


class PropertyFinder(dspy.Module):
    def __init__(self) -> None:
        self.predict = Step("properties")

    def forward(self, sentences: list[str], entities: list[Entity], relations: list[Relation]) -> dspy.Prediction:
        """Gives `vocabulary`: the predicates and constants, each with its gloss."""
        found = self.predict(sentences=sentences, entities=entities, relations=relations).vocabulary
        return dspy.Prediction(vocabulary=list({each.symbol: each for each in found}.values()))
