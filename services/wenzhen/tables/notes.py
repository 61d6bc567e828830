"""What a user should know about how their table was read."""

import logging
from collections import defaultdict
from pathlib import Path

LOGGER = logging.getLogger("wenzhen.tables")
PLACES_NAMED = 10


class Notes:
    """Remarks with the cells, rows or columns that each is about. They never quote a row's text."""

    def __init__(self) -> None:
        self._places: dict[str, list[str]] = defaultdict(list)

    def add(self, remark: str, *places: str) -> None:
        """Note that `remark` holds for these places too."""
        if places:
            self._places[remark] += places

    def extend(self, other: "Notes") -> None:
        """Take over another's remarks."""
        for remark, places in other._places.items():
            self.add(remark, *places)

    def warn(self, path: Path) -> None:
        """Log a line for each remark. Outside a server, that is a line on standard error."""
        for remark, places in self._places.items():
            more = f" and {len(places) - PLACES_NAMED:,} more" * (len(places) > PLACES_NAMED)
            LOGGER.warning("%s: %s: %s%s", path, remark, ", ".join(places[:PLACES_NAMED]), more)
