"""Tables 2 and 3 of the NL2FOL paper (Lalwani et al. 2024), to hold our figures against."""

from collections.abc import Iterator

from .scorecard import SuiteReport

Figures = tuple[
    float, float, float, float
]  # accuracy, precision, recall and F1, where all that is not proved is flagged

PUBLISHED: dict[str, dict[str, Figures]] = {
    "logic+snli": {
        "NL2FOL, Llama 2 7B": (0.63, 0.58, 0.92, 0.71),
        "BART-MNLI": (0.58, 1, 0.15, 0.26),
        "Llama 2 7B": (0.41, 0.45, 0.82, 0.58),
        "Mistral 7B Instruct": (0.85, 0.85, 0.86, 0.85),
        "GPT-3.5": (0.88, 0.86, 0.91, 0.89),
        "GPT-4": (0.95, 0.97, 0.94, 0.95),
        "GPT-4, chain of thought": (0.94, 0.95, 0.94, 0.94),
        "Claude 3 Opus": (0.97, 0.96, 0.98, 0.97),
    },
    "climate+snli": {
        "NL2FOL, Llama 2 7B": (0.66, 0.60, 0.94, 0.73),
        "BART-MNLI": (0.57, 1, 0.14, 0.25),
        "Llama 2 7B": (0.31, 0.38, 0.62, 0.47),
        "Mistral 7B Instruct": (0.62, 0.68, 0.44, 0.53),
        "GPT-3.5": (0.63, 0.81, 0.39, 0.53),
        "GPT-4": (0.64, 0.91, 0.30, 0.45),
        "GPT-4, chain of thought": (0.66, 0.90, 0.36, 0.51),
        "Claude 3 Opus": (0.67, 0.92, 0.38, 0.54),
    },
}


def beside_the_paper(suite: SuiteReport) -> Iterator[tuple[str, str, Figures]]:
    """Where each row of the table is from, its system, and its figures."""
    for name, scores in suite.systems.items():
        if (found := scores.two_way) and found.accuracy is not None:
            yield "measured", name, (found.accuracy, found.precision, found.recall, found.f1)
    for name, figures in PUBLISHED[suite.name].items():
        yield "published", name, figures
