"""The process behind `wenzhen serve`: its settings, ports, health and life."""
