"""Taking a history: what is known of the child, and what to ask next."""

from wenzhen.history.departments import Departments
from wenzhen.history.protocols import Heard, Protocols

__all__ = ["Departments", "Heard", "Protocols"]
