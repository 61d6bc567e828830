"""A simulated clinic, for `wenzhen demo`."""
