"""Who sees what. Pages, the API and reports get figures and comments from here alone.

The office reads the draft, less the classes that they teach. Teachers and deans read the published
release, which has only whole shown units. Asking for more gives nothing, never an error.
"""

from analysis.access.reading import Results, difference, results, semesters, trend
from analysis.access.viewers import (
    COMMAND_LINE,
    EVERYTHING,
    Scope,
    Viewer,
    as_dean,
    as_teacher,
    is_administrator,
    own_teacher,
    viewer_for,
)

__all__ = [
    "COMMAND_LINE",
    "EVERYTHING",
    "Results",
    "Scope",
    "Viewer",
    "as_dean",
    "as_teacher",
    "difference",
    "is_administrator",
    "own_teacher",
    "results",
    "semesters",
    "trend",
    "viewer_for",
]
