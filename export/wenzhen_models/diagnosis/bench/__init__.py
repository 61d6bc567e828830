"""`wenzhen-models bench diagnosis`. The figures are in docs/results."""
