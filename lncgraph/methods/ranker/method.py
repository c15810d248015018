"""The method: choose a course, learn from it, and score."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from lncgraph.errors import LncgraphError
from lncgraph.matrices import Matrices
from lncgraph.memory import require_memory
from lncgraph.methods.base import Method, parameter
from lncgraph.methods.ranker.background import Background, active_part
from lncgraph.methods.ranker.features import FAME
from lncgraph.methods.ranker.history import MIN_DISCOVERIES, History
from lncgraph.methods.ranker.lessons import Course
from lncgraph.methods.ranker.masking import Masking
from lncgraph.methods.ranker.model import fit
from lncgraph.methods.ranker.prediction import RankerPrediction
from lncgraph.progress import progress


@dataclass(frozen=True, kw_only=True)
class Ranker(Method):
    """Learns which pairs came next in the graph's own past, or else to find edges hidden from it."""

    summary = "The default: learns from the graph's own past, or from hidden edges, and gives probabilities."
    reasons_title = "What moved the score, in log-odds against the average lncRNA for this disease"

    learn_from: str = parameter(
        "auto",
        "history: the order of the papers. masking: hidden edges. auto: history where there is enough.",
        choices=("auto", "history", "masking"),
    )
    networks: int = parameter(4, "Neural networks that correct the linear model; 0 for none.", low=0, high=32)

    def predict(self, data: Matrices) -> RankerPrediction:
        (lncrnas, diseases), mirnas = data.lncrna_disease.shape, len(data.mirnas)
        examples = min(50_000 * int(np.count_nonzero(data.lncrna_disease)), 10**9)
        require_memory(
            examples + diseases * (75 * lncrnas + 70 * diseases + 30 * mirnas),
            f"Ranking {lncrnas:,} lncRNAs x {diseases:,} diseases",
            "Use fewer diseases or lncRNAs, or a machine with more memory.",
        )
        # Sums split among threads round differently, and the scores must not depend on the machine's cores.
        with threadpool_limits(1):
            active = active_part(data)
            course = self._course(active)
            with progress("Training ranker", course.rounds + 2) as advance:
                random, lessons = np.random.default_rng(self.seed), []
                for more in course.lessons(random):
                    lessons += more
                    advance(1)
                if active is not data:
                    course = self._course(data)
                features = course.present()
                prior = np.array([feature.prior for feature in features.listed], np.float32)
                learn = partial(fit, ridge=course.ridge, decay=course.decay, random=random)
                model = learn(lessons, prior, networks=self.networks)
                is_fame = np.array([feature.topic in FAME for feature in features.listed])
                fame = learn([one._replace(table=one.table[is_fame]) for one in lessons], prior[is_fame])
                advance(1)
                return RankerPrediction.of(course, features, model, fame)

    def _course(self, data: Matrices) -> Course:
        background, papers = Background(data), data.lncrna_disease_papers
        if self.learn_from != "masking" and papers is not None and len(papers):
            history = History(data, papers, background)
            if history.is_enough:
                return history
        if self.learn_from == "history":
            raise LncgraphError(
                "learn_from=history needs PMIDs on at least half of the associations, with "
                f"{MIN_DISCOVERIES} or more discoveries over a year or longer. Use learn_from=auto."
            )
        return Masking(data, background)
