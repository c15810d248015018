"""The learner: an additive logistic model with a ridge, corrected by an average of small neural networks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit

from lncgraph.matrices import Floats, Ints
from lncgraph.methods.ranker.lessons import Lesson

KNOTS = (0.2, 0.7)
"""The quantiles of a feature at which its curve may step."""
LINE = 0.6
"""How free a slope is, against the height of a step."""
UNITS = 16
"""Hidden units of each network."""
BATCH = 512
LEARNING_RATE = 0.01
MAX_STEPS = 1000


@dataclass(frozen=True)
class Model:
    """log-odds = sum of each feature's own curve + output . relu(hidden x + bias), up to a constant.

    A curve is a line plus a soft step, height * tanh(sharpness * (x - knot)), at each of a few knots.
    """

    linear: Floats
    knots: Floats
    heights: Floats
    sharpness: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    @classmethod
    def plain(cls, linear: Floats) -> Self:
        """Make the model with no steps and no hidden units."""
        none, no_rows = np.zeros(0, np.float32), np.zeros((0, len(linear)), np.float32)
        return cls(linear.astype(np.float32), no_rows, no_rows, none, no_rows, none, none)

    def steps(self, table: Floats) -> Iterator[Floats]:
        """Give the features' soft steps, one knot at a time."""
        for knot in self.knots:
            step = table - knot[:, None]
            step *= self.sharpness[:, None]
            yield np.tanh(step, out=step)

    def log_odds(self, table: Floats) -> Floats:
        """Score each column of a table of features."""
        units = self.hidden @ table
        np.maximum(units, -self.bias[:, None], out=units)  # The bias itself adds only a constant.
        curves = sum(map(np.matmul, self.heights, self.steps(table)), self.linear @ table)
        return np.asarray(curves + self.output @ units)

    def contributions(self, table: Floats, origin: Floats) -> Floats:
        """Share out each column's log-odds, less those of its column in `origin`, among its features.

        These are integrated gradients, which have a closed form for this model, and add up exactly.
        """
        start, end = (self.hidden @ point + self.bias[:, None] for point in (origin, table))
        firing = (np.maximum(start, 0) + np.maximum(end, 0)) / (np.abs(start) + np.abs(end) + 1e-20)
        parts = (self.linear[:, None] + (self.hidden.T * self.output) @ firing) * (table - origin)
        for height, after, before in zip(self.heights, self.steps(table), self.steps(origin), strict=True):
            parts += height[:, None] * (after - before)
        return np.asarray(parts)


def fit(
    lessons: list[Lesson],
    prior: Floats,
    *,
    ridge: float,
    decay: float = 0,
    networks: int = 0,
    random: np.random.Generator,
) -> Model:
    """Learn from the lessons how far to depart from the `prior` weights."""
    model = Model.plain(prior)
    if not lessons:
        return model
    table, found, weight, offset = (np.hstack(part) for part in zip(*lessons, strict=True))
    lesson = np.repeat(np.arange(len(lessons)), [len(one.found) for one in lessons])
    offset += prior @ table
    # Scales come from the edges to be found, where the ranking is decided, and from the other pairs.
    edges = table[:, found > 0]
    mean, spread = table.mean(axis=1), np.maximum(edges.std(axis=1), table.std(axis=1) / 2)
    # A feature that never varied in the lessons has taught nothing.
    scale = np.where(spread > 1e-4, 1 / (spread + np.float32(0.02)), 0)
    model = replace(model, knots=np.quantile(edges, KNOTS, axis=1).astype(np.float32), sharpness=2 * scale)

    inputs = (table - mean[:, None]) * scale[:, None]
    basis = np.vstack([LINE * inputs, *model.steps(table)])
    weights, fitted = _regress(Lesson(basis, found, weight, offset), lesson, ridge)
    slopes, *heights = weights.astype(np.float32).reshape(-1, len(prior))
    model = replace(model, linear=prior + LINE * slopes * scale, heights=np.array(heights))
    if not networks:
        return model
    hidden, bias, output = _train(Lesson(inputs, found, weight, fitted), networks, decay, random)
    hidden = hidden.T * scale
    return replace(model, hidden=hidden, bias=bias - hidden @ mean, output=output / networks)


def _regress(examples: Lesson, lesson: Ints, ridge: float) -> tuple[Floats, Floats]:
    """Run Newton's method, with an intercept a lesson. Return the slopes and the fitted log-odds."""
    inputs, found, weight, offset = examples
    starts = np.flatnonzero(np.diff(lesson, prepend=-1))

    def by_lesson(values: Floats) -> Floats:
        return np.add.reduceat(values, starts, dtype=np.float64)

    def loss(fitted: Floats, slopes: Floats) -> float:
        softplus = np.maximum(fitted, 0) + np.log1p(np.exp(-np.abs(fitted)))
        misfit = np.sum(weight * (softplus - found * fitted), dtype=np.float64)
        return float(misfit + ridge * slopes @ slopes / 2)

    slopes = np.zeros(len(inputs))
    level = np.log(by_lesson(weight * found) / by_lesson(weight * np.exp(offset, dtype=np.float64)))
    fitted = offset + level.astype(np.float32)[lesson]
    best = loss(fitted, slopes)
    for _ in range(20):
        chance = expit(fitted)
        error, curvature = weight * (chance - found), weight * chance * (1 - chance)
        cross, square = [], ridge * np.eye(len(slopes))
        for part, own in zip(
            np.split(inputs, starts[1:], axis=1), np.split(curvature, starts[1:]), strict=True
        ):
            rooted = part * np.sqrt(own)
            square += rooted @ rooted.T
            cross.append(part @ own)
        hessian = np.block(
            [
                [square, np.transpose(cross)],
                [np.array(cross), np.diag(by_lesson(curvature) + 0.01)],
            ]
        )
        gradient = np.concatenate([inputs @ error + ridge * slopes, by_lesson(error)])
        step, shift = np.split(np.linalg.solve(hessian, gradient).astype(np.float32), [len(slopes)])
        change = step @ inputs + shift[lesson]
        for size in (0.5**halvings for halvings in range(20)):
            if (new := loss(fitted - size * change, slopes - size * step)) <= best:
                break
        slopes, fitted = slopes - size * step, fitted - size * change
        if best - new < 0.1:
            break
        best = new
    return slopes, fitted


def _train(examples: Lesson, networks: int, decay: float, random: np.random.Generator) -> list[Floats]:
    """Train separate networks side by side with AdamW, each to correct the log-odds in `offset`."""
    inputs, found, weight, offset = examples
    # Pairs that the regression already rules out are seen less often, and the offset makes up for that.
    seen = np.clip(3 * np.exp(np.minimum(offset, 0)), 0.05, 1)
    offset = offset - np.log(seen)
    often = np.cumsum(weight * np.where(found, 1, seen), dtype=np.float64)
    steps = min(MAX_STEPS, int(weight @ found) // 4)
    batches = np.searchsorted(often, random.uniform(0, often[-1], (steps, BATCH)))

    width, inputs = len(inputs), np.ascontiguousarray(inputs.T)
    hidden = random.standard_normal((width, networks * UNITS), np.float32) / width**0.5
    bias = np.zeros(networks * UNITS, np.float32)
    output = np.zeros(networks * UNITS, np.float32)
    owner = np.repeat(np.eye(networks, dtype=np.float32), UNITS, axis=0)
    parameters = [hidden, bias, output]
    moments = [(np.zeros_like(values), np.zeros_like(values)) for values in parameters]
    for step, batch in enumerate(batches, 1):
        x, readout = inputs[batch], owner * output[:, None]
        units = np.maximum(x @ hidden + bias, 0)
        error = (expit(units @ readout + offset[batch, None]) - found[batch, None]) / BATCH
        back = (error @ readout.T) * (units > 0)
        gradients = [x.T @ back, back.sum(axis=0), (units.T @ error * owner).sum(axis=1)]
        rate = LEARNING_RATE * (1 - step / (steps + 1))
        for values, gradient, (mean, square) in zip(parameters, gradients, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
            values -= rate * (direction + decay * values)
    return parameters
