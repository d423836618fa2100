"""How far word counts alone get: a classifier trained on LOGIC+SNLI, and tried on style-matched pairs.

Usage: python benchmarks/writing_style.py DATA_FOLDER
"""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.pipeline import make_pipeline

from nl2fol.optimizers.data.suites import Files, load_suite


def examples(suite, files):
    rows = load_suite(suite, files).rows
    return [row.wording for row in rows], [row.label != "valid" for row in rows]


def main(data):
    classifier = make_pipeline(TfidfVectorizer(), LogisticRegression())
    classifier.fit(*examples("logic+snli", Files(data, train=True)))
    for suite in ("logic+snli", "climate+snli", "pairs"):
        texts, labels = examples(suite, Files(data))
        guesses = classifier.predict(texts)
        print(f"{suite:14} F1 {f1_score(labels, guesses):.3f}, accuracy {accuracy_score(labels, guesses):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
