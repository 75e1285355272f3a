"""Builds the weights that cut unpunctuated speech: `python training/sentence_breaks.py [crowdsourced.csv]`.

A logistic regression learns, from ClaimBuster's debates, which gaps between words are sentence ends.
"""

import csv
import json
import sys
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from checkworthy.transcripts.sentences.run_ons import WEIGHTS_FILE, gap_features, plain

SOURCE = "Trained on ClaimBuster (Arslan, Hassan, Li and Tremayne, ICWSM 2020), CC BY 4.0"


def main(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        sentences = [[word for word in row["Text"].split() if plain(word)] for row in csv.DictReader(file)]
    words = [word for sentence in sentences for word in sentence]
    begins = [position == 0 for sentence in sentences for position in range(len(sentence))]
    vectorizer = CountVectorizer(analyzer=list, min_df=4, binary=True)
    features = vectorizer.fit_transform(gap_features(words))
    # The feature "|" is present at every gap, and serves as the intercept.
    model = LogisticRegression(C=0.7, l1_ratio=1.0, solver="liblinear", fit_intercept=False, tol=1e-3, random_state=0)
    model.fit(features, begins)
    pairs = zip(vectorizer.get_feature_names_out(), model.coef_[0], strict=True)
    weights = {name: round(float(weight), 2) for name, weight in pairs if abs(weight) >= 0.05}
    WEIGHTS_FILE.write_text(
        json.dumps({"source": SOURCE, "weights": weights}, separators=(",", ":")) + "\n", encoding="utf-8"
    )
    print(f"{len(weights):,} weights from {len(sentences):,} sentences in {WEIGHTS_FILE}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "data/claimbuster/crowdsourced.csv"))
