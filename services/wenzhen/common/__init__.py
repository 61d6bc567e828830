"""Limits, caches and other small tools that every service uses."""
