"""From a method's scores to ranked candidates: the pairs that are not known."""

import numpy as np
import pandas as pd

from lncgraph.matrices import Ints, Mask, Matrices
from lncgraph.methods.base import Prediction


class Ranking:
    """Ranks count from 1 within a disease. Equal scores keep the order of the rows."""

    def __init__(self, data: Matrices, prediction: Prediction) -> None:
        self.data = data
        self.prediction = prediction
        self.unknown: Mask = data.lncrna_disease == 0
        self._degrees = data.lncrna_disease.sum(axis=1), data.lncrna_disease.sum(axis=0)
        self.ranks = np.empty(self.unknown.shape, np.int32, order="F")
        places = np.arange(1, len(data.lncrnas) + 1)
        for column in range(len(data.diseases)):
            worst_last = np.where(self.unknown[:, column], -prediction.scores[:, column], np.inf)
            self.ranks[np.argsort(worst_last, kind="stable"), column] = places

    def best(self, per_disease: int, per_lncrna: int) -> Mask:
        """Mark the best candidates of each disease and of each lncRNA."""
        chosen = self.ranks <= per_disease
        left = np.where(self.unknown, self.prediction.scores, -np.inf)
        rows = np.arange(len(left))
        for _ in range(min(per_lncrna, left.shape[1])):
            columns = left.argmax(axis=1)
            chosen[rows, columns] = True
            left[rows, columns] = -np.inf
        return chosen & self.unknown

    def table(self, rows: Ints, columns: Ints) -> pd.DataFrame:
        """Describe some pairs. `cold_start` marks those whose lncRNA or disease has no known association."""
        data, degrees = self.data, self._degrees
        specificity = self.prediction.specificity(rows, columns)
        return pd.DataFrame(
            {
                "rank": self.ranks[rows, columns].astype(np.int64),
                "lncrna": data.lncrnas[rows],
                "disease": data.disease_labels[columns],
                "disease_id": data.diseases[columns],
                "score": self.prediction.scores[rows, columns].astype(np.float64),
                "specificity": np.nan if specificity is None else specificity.astype(np.float64),
                "cold_start": (degrees[0][rows] == 0) | (degrees[1][columns] == 0),
            }
        )
