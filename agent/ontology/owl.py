"""Axioms as an OWL 2 ontology in OWL/XML. In RDF/XML, py-horned-owl 2.0 garbles some axioms that have a comment."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import pyhornedowl.model as model
from pyhornedowl import PyIndexedOntology

from ..errors import InputError
from .expressions import NOTHING, THING, UNIVERSAL_ROLE, Construct, Entity, Expression
from .recognition import Source

_OWL = "http://www.w3.org/2002/07/owl#"
_BUILT_IN = {THING: "Thing", NOTHING: "Nothing", UNIVERSAL_ROLE: "topObjectProperty"}
_COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment"
_TAKE_A_LIST = frozenset(
    [
        "ObjectIntersectionOf",
        "ObjectUnionOf",
        "ObjectOneOf",
        "EquivalentClasses",
        "DisjointClasses",
        "SameIndividual",
        "DifferentIndividuals",
        "EquivalentObjectProperties",
        "DisjointObjectProperties",
    ]
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def checked_iri(iri: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9+.-]*:[\w.~:/?@!$&'()*+,;=-]+#?", iri):
        raise InputError(f"“{iri}” is no IRI for an ontology. Give one such as https://example.org/birds.")
    return iri.removesuffix("#")


def to_owl(sources: Sequence[Source], iri: str) -> str:
    """Each axiom has its sentence as a comment, and the ontology has one for each formula that it leaves out."""
    ontology = PyIndexedOntology()
    ontology.add_component(model.OntologyID(model.IRI.parse(iri), None))
    declared: set[Entity] = set()

    def converted(expression: Expression) -> Any:
        if isinstance(expression, Construct):
            parts = list(map(converted, expression.parts))
            if expression.kind == "ObjectPropertyChain":
                return parts
            return getattr(model, expression.kind)(*([parts] if expression.kind in _TAKE_A_LIST else parts))
        if expression.kind == "AnonymousIndividual":
            return model.AnonymousIndividual(expression.name)
        name = _OWL + _BUILT_IN[expression] if expression in _BUILT_IN else f"{iri}#{quote(expression.name)}"
        entity = getattr(model, expression.kind)(model.IRI.parse(name))
        if expression not in declared | _BUILT_IN.keys():
            declared.add(expression)
            ontology.add_axiom(getattr(model, f"Declare{expression.kind}")(entity))
        return entity

    for source in sources:
        notes = [source.text, *(f"Warning: {warning}." for warning in source.warnings)]
        for axiom in source.axioms:
            ontology.add_axiom(converted(axiom), list(map(_comment, notes)))
        for each in source.left_out:
            note = f"Left out of “{source.text}”: {each.formula}, because {each.reason}."
            ontology.add_component(model.OntologyAnnotation(_comment(note)))
    return ontology.save_to_string("owx")


def _comment(text: str) -> model.Annotation:
    comment = model.AnnotationProperty(model.IRI.parse(_COMMENT))
    return model.Annotation(comment, model.SimpleLiteral(_NOT_IN_XML.sub("\ufffd", text)))
