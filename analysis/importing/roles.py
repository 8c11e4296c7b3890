"""The roles that columns have, and what they say about a table's rows."""

from analysis.importing.headers import recognise
from analysis.importing.tables import Array, Table, group

Roles = dict[str, str]  # by label; "" until the cells have been looked at
CLASS_ROLES = (
    *("semester", "year", "department", "course_code", "course", "course_type"),
    *("class", "section", "teacher_id", "teacher", "enrolled"),
)
STUDENT_KEYS = ("student_id", "respondent", "student_name")
STUDENT_ROLES = ("student_id", "student_name", "respondent", "private")
ITEM_ROW_ROLES = ("item_name", "item_value", "item_group", "item_weight", "item_maximum")
CHOOSABLE_ROLES = ("rating", "comment", "ignore", *CLASS_ROLES, *STUDENT_ROLES, *ITEM_ROW_ROLES)


def labels_in(roles: Roles, *wanted: str) -> list[str]:
    return [label for role in wanted for label, found in roles.items() if found == role]


def label_of(roles: Roles, *wanted: str) -> str:
    return next(iter(labels_in(roles, *wanted)), "")


def classes_of(table: Table, roles: Roles) -> tuple[Array, Array]:
    """Each class's first row and each row's class, going by the text of the cells."""
    naming = set(CLASS_ROLES) - {"department", "course_type", "enrolled"}
    keys = [table.columns[label].identities for label in labels_in(roles, *naming)]
    return group(keys, len(table))


def students_of(table: Table, roles: Roles) -> Array | None:
    """For each row, a number for its student in its class, if a column tells students apart."""
    if not (label := label_of(roles, *STUDENT_KEYS)):
        return None
    return group([classes_of(table, roles)[1], table.columns[label].identities], len(table))[1]


def is_constant(table: Table, label: str, classes: tuple[Array, Array]) -> bool:
    """Whether nearly every row agrees with the first row of its class."""
    identities = table.columns[label].identities
    return bool((identities != identities[classes[0]][classes[1]]).sum() <= 0.02 * len(table))


def ranked(roles: Roles, role: str, stated: Roles) -> list[str]:
    return sorted(labels_in(roles, role), key=lambda c: -1 if c in stated else recognise(c)[1])
