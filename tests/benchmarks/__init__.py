"""The measuring scripts. `python -m tests.benchmarks` runs them all."""
