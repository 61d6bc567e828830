"""The knowledge table, and the packs that are trained on patients drawn from it."""
