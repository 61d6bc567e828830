"""Measures the history that an interview takes."""
