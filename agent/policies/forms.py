"""The ways in which policies word their structure, put as the clause reader reads them."""

import re

from ..discourse.markers import marker
from ..english.inflection import dictionary_forms, inflected
from ..english.lexicon import paraphrased, pattern
from ..english.plain_forms import in_plain_form
from ..english.wordnet import common_senses
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS

LONGEST = 800  # characters of a sentence that is read
HAVING_TIME = r"(?i:you have (\d+ (?:\w+ )?\w+s)((?: (?:from|after) (?:\w+ ){0,3}?\w+)?) to (.+))"
_SUBJECT = r"(?:you|we|it|they|there|the|your|an?)\b"
_OVERRIDING = (
    r"(?:notwithstanding|despite|in spite of|regardless of|irrespective of|no matter|whatever|whichever|whoever)\b"
)
# These say how the writer feels, or that the rule prevails. Neither changes when it applies.
_IDLE = (
    r"^(?:(?:yes|yep|no|oh|well|and|but|so|however|also|unfortunately|sadly|sorry|good news|please note"
    r"|for example)\b[,:!]? )+"
    r"(?<!no )(?:that )?",
    rf"^{pattern('regretting')}(?: that)?,? |, {pattern('regretting')}$|^please,? |,? please$"
    r"|,? (?:too|as well|at all)$",
    rf"^{_OVERRIDING}[^,]*, |,? (?:{_OVERRIDING}|however (?:much|long|many)\b|even (?:if|when|for|with)\b)[^,;]*$",
    r",? subject to (?:section|clause|paragraph) [\d.]+|(?:^| )in (?:either|each|both|all) cases?\b,?",
    r" (?:for any reason|at any time(?! other)|under any circumstances|of any kind)\b|, including [^,]+,",
    r"(?<=\w) (?:also|still|always)\b(?! (?:in|on|at|with)\b)",
)
_REWRITES = (
    (r"[\"“”]", ""),
    (r"^((?:[\w-]+,? ){1,3}and [\w-]+) alike(?= \w)", r"\1"),
    (r"(?:'ve| have) got to\b", " must"),
    (
        r"(?<!might)(?<!may)(?<!without)(?:'ll| will)? (?:needs? to|ha(?:ve|s) to"
        r"|(?:is|are) (?:required|obliged) to)\b(?<!not need to)",
        " must",
    ),
    (r"\b(do not|does not|don't|doesn't|won't|will not) must\b", r"\1 need to"),
    (r"\b(?:you|we)(?:'ll| will)? (?:need|require) (?=\w)(?!to\b|you\b)", "you must have "),
    (
        r"^((?!no\b)[^,]+?) (?:is|are) (?:required|needed)(?! to\b)",
        lambda found: f"There must be {found[1][0].lower()}{found[1][1:]}",
    ),
    (r"^(?:make sure|be sure|remember|don't forget) (?:to|(?:that )?you) ", "You must "),
    (r"^(?:do not|don't|never) ", "You cannot "),
    (r"\b(under|over)(?: (?=\d)|-)(\d\d?|[a-z]+)s\b", r"people \1 \2"),
    (r"\bmay not\b(?! be able)", "cannot"),
    (r"\b(you) may\b(?! (?:be|have|need)\b)", r"\1 can"),
    (r"((?:\bnot|n't|\bnever)\b[^,]*?) (?:just|only|simply) because\b", r"\1 if"),
    (r"\b(can|will|is|are) no longer\b", r"\1 not"),
    (r" for (?:each|every) (?:full |whole )?(minute|hour|day|night|week|month|year|mile)\b", r" per \1"),
    (r" by (\w+ing (?:at least |more than |over )?\d)", r" if you are \1"),
    (r"^(?:under|in|on|at) no \w+ (will|can|do) (we|you) ", r"\2 \1 not "),
    (r"\bmust not (\w+) (?:more than|over) ", r"must \1 at most "),
    (r"(?<!\bit is) during (\w+s)$", r" if there are \1"),
    (HAVING_TIME, r"you can \3 within \1\2"),
    (r"^(you can [^,]+?) once\b(?! (?:you|it|we|the|your|an?|per)\b)([^,]*)$", r"\1\2 if it is the first time"),
    (r"\b(?:will|shall|must|can|may|does|do) ?not exceed\b", "is at most"),
    (r"^(if [^,]+), (?!you|we|it|the|there)(\w+ [^,]+?) and (?=we|you)", r"\1 and you \2, "),
    (rf"(?<=\w) (?:where|while)(?= {_SUBJECT})|, or where\b", " if"),
    (rf"(\bcan\b(?!'t| not)[^,]*) until(?= {_SUBJECT} (?:\w+ )?(?:ha(?:s|ve)|is|are)\b)", r"\1 unless"),
    (r",? subject to you (\w+ing)\b", r" if you are \1"),
    (r", subject to (?!you\b)([\w' ]+)$", r" if there is \1"),
    (
        r"\b(?:up to|until) (?=\w+ (?:\w+ )?\w+s? (?:before|in advance|ahead|prior)\b)(?=\d|(?:one|two|three)\b)",
        "at least ",
    ),
    (r"\b(?:if|when)\b.+", lambda conditions: re.sub(r",? or (?:if|when)\b", " or", conditions[0])),
    (r",? and (?:if|when)\b(?![^,]*,)", " and"),
)
_NOT_FOR_SO_LONG = (
    r"\b(?P<have>has|have)(?:n't| not) (?P<been>been )?(?P<done>[a-z]+)(?P<rest>(?: (?!and|or|but|if)[\w']+){0,4}?)"
    r" (?:for|in) (?P<bound>more than |over |at least )?(?P<span>\w+ (?:day|week|month|year)s?)\b(?! or more)"
)
_ANNOUNCING = r"(?i)\bhere(?:'s| is| are) (?:how|wh\w+|the|a|some)\b|^this (?:page|section) \w+s (?:how|wh\w+)\b"
# "This applies to every ticket" takes nothing back.
_WIDENING = (
    r"(?i)(?:this|that|these|it)(?: \w+){0,2} appl(?:y|ies) to (?:every|all|both|any)(?!.*\b(?:who|that|with|but)\b)"
)
_RESTRICTING = r"if|when|only|unless|except\w*|not|no|never|subject to|appl(?:y|ies)|exclu\w+|valid|ends?|until|limit"
_GOES_ON = r"(?i)\b(?:we|only|but|no)\b|[,;:—–] (?!\w+$)"  # after a courtesy
_COMMITS = r"\b(?:can|cannot|will|may|must|free(?! to)|(?:you|we) (?:get|give))\b|n't(?! worry)|'ll(?! be sorry)|\d"


def plain(sentence: str) -> str:
    text = paraphrased(sentence).rstrip(".!;:, ")
    for idle in _IDLE:
        text = re.sub(f"(?i){idle}", "", text)
    for wording, replacement in _REWRITES:
        text = re.sub(f"(?i){wording}", replacement, text)
    return capitalised(in_plain_form(as_time_since(text)).strip(", "))


def as_time_since(text: str) -> str:
    """ "It hasn't been oiled for a year" says that it was last oiled at least a year ago."""

    def since(found: re.Match[str]) -> str:
        verbs = [each for each in dictionary_forms(found["done"], "VERB") if each not in (found["done"], "be")]
        if not verbs or found["done"].endswith("ing"):  # "You haven't been a member for a year."
            return found[0]
        be = "were" if found["have"] == "have" else "was"
        done = f"{be} last {found['done']}" if found["been"] else f"last {inflected(verbs[0], 'VBD')}"
        return f"{done}{found['rest']} {found['bound'] or 'at least '}{found['span']} ago"

    return re.sub(_NOT_FOR_SO_LONG, since, text)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def has_a_subject(text: str) -> bool:
    (root,) = parse_sentences([capitalised(text)])
    return root.is_finite and bool(root.first(*SUBJECTS))


def as_sentence(clause: str) -> str:
    return f"{capitalised(clause)}."


def is_courtesy(sentence: str) -> bool:
    """By its form alone. A courtesy has no amount, modal or denial."""
    text = sentence.replace("’", "'").strip(".!?, ").removesuffix(" at all")
    offers = re.search(r"\d|\bfree\b(?! to)|\b(?:we|you)(?:'ll| will)", text) or re.match(marker("suggesting"), text)
    if re.fullmatch(marker("pleasantry"), text) and not offers:
        return True
    if not (opening := re.match(marker("courtesy"), text)):
        return False
    rest = re.sub(r"\b(?:was|did|has|have)n't", "", text[opening.end() :])
    return not (commits(text[: opening.end()] + rest) or re.search(_GOES_ON, rest))


def commits(text: str) -> bool:
    """Does it have a modal, an amount or a denied verb?"""
    return bool(re.search(f"(?i){_COMMITS}", text))


def is_chat(sentence: str) -> bool:
    """In a policy."""
    is_idle = not re.search(r"\d|\b(?:only|unless|except|must)\b", sentence) and bool(
        re.search(_ANNOUNCING, sentence) or re.match(_WIDENING, sentence) or _tells_a_feeling(sentence)
    )
    is_called_out = sentence.endswith("!") and not re.search(
        rf"(?i){_COMMITS}|\b(?:if|get|needs?|no|not|only|never)\b", sentence
    )
    is_idle |= bool(re.fullmatch(r"(?i)(?:yes|no|yep),?(?: even [^,]+)?\W*", sentence))
    return sentence.endswith("?") or is_idle or is_called_out or is_courtesy(sentence)


def _tells_a_feeling(sentence: str) -> bool:
    """ "We want you to be happy", by the topic that WordNet gives its verb."""
    verbs = re.findall(r"^(?:we|i) (?:\w+ly )?(\w+)\b", sentence.lower())
    return any(each.topic == "emotion" for verb in verbs for each in common_senses(verb, "v")[:1])


def may_restrict(sentence: str) -> bool:
    text = plain(sentence) if len(sentence) <= LONGEST else sentence  # The rewrites are slow on a very long one.
    return bool(re.search(rf"(?i){_COMMITS}|\b(?:{_RESTRICTING})\b|^(?:this|that|these)\b", text))


def in_second_person(text: str, *, keeps_you: bool = False) -> str:
    """The customer's "I" is the policy's and the answer's "you", and the customer's "you" is its "we"."""
    turned = {"i am": "you are", "am i": "are you", "i'm": "you're", "i was": "you were", "was i": "were you"}
    turned |= {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "we": "you", "us": "you"}
    turned |= {"our": "your"} if keeps_you else {"our": "your", "yours": "ours", "your": "our", "you": "we"}

    def turn(found: re.Match[str]) -> str:
        is_an_object = re.match(r"(?i)(?:\W*$| (?:an?|the|my|now|about|today|yesterday|and|that)\b|[,.?])", found[2])
        return "us" if found[1].lower() == "you" and is_an_object else turned[found[1].lower()]

    changed = re.sub(rf"\b(?!US\b)((?i:{'|'.join(turned)}))\b(?=(.{{0,12}}))", turn, text)
    return capitalised(changed)
