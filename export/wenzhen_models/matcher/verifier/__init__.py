"""The verifier: whether a parent's question and a stored one ask the same thing."""
