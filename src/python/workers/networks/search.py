"""Optuna's tree-structured Parzen estimator. It keeps no state, so a search can be interrupted between two calls."""

import optuna
from arrays import Json
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

#: Optuna's own 10 would leave a search of 10 trials wholly random.
RANDOM_TRIALS = 4


def _distribution(bounds: Json) -> BaseDistribution:
    if "values" in bounds:
        return CategoricalDistribution(bounds["values"])
    kind = IntDistribution if bounds.get("whole") else FloatDistribution
    return kind(bounds["low"], bounds["high"], log=bounds.get("log", False))


def suggest(space: Json, trials: list[Json], seed: int) -> Json:
    distributions = {name: _distribution(bounds) for name, bounds in space.items()}
    sampler = optuna.samplers.TPESampler(n_startup_trials=RANDOM_TRIALS, seed=(1000 * seed + len(trials)) % 2**32)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    for trial in trials:
        study.add_trial(
            optuna.trial.create_trial(params=trial["values"], distributions=distributions, value=trial["score"])
        )
    return dict(study.ask(distributions).params)
