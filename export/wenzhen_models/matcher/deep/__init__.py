"""The deep stage: the paper's network, which reranks the light stage's best few."""
