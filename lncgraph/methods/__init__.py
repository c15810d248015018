"""The predictors. Each sees a `Matrices` value and nothing else."""
