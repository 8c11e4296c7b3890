"""Gives everyone on a staff list an account. A list adds roles, and never takes one away.

Each person is stored as a teacher at once, classes or not. A later import then finds them by
number, and asks if it has another name for that number.
"""

from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from analysis.accounts.names import goes_by, other_name
from analysis.accounts.roles import audited
from analysis.accounts.staff_list import Member, refuse
from analysis.importing.headers import squeeze
from analysis.importing.service import import_lock
from analysis.importing.staff import name_key, staff_key
from analysis.models import Department, Teacher, User, audit


@dataclass
class Enrolment:
    created: int
    changed: int
    unchanged: int
    new_departments: list[str]
    unnumbered: list[str]

    def sentences(self) -> list[str]:
        counts = _("新建账号 %(created)d 个，更新 %(changed)d 个，%(unchanged)d 个没有变化。")
        said = [counts % vars(self)]
        if self.new_departments:
            message = _("这些学院还没有出现在评教数据里，请核对名称：%(names)s")
            said.append(message % {"names": ", ".join(self.new_departments)})
        if self.unnumbered:
            message = _("这些教师导入时没有工号。合并同名教师后，他们才能看到那些课：%(names)s")
            said.append(message % {"names": ", ".join(self.unnumbered[:20])})
        return said


def enrol(members: dict[str, Member], by: User | None) -> Enrolment:
    """All of the list, or none of it."""
    with import_lock(), transaction.atomic():
        return _enrol(members, by)


def _enrol(members: dict[str, Member], by: User | None) -> Enrolment:
    teachers = {teacher.key: teacher for teacher in Teacher.objects.all()}
    accounts = _existing_accounts(members, teachers)
    unknown = [
        Teacher(key=key, number=member.number, name=member.name)
        for key, member in members.items()
        if key not in teachers
    ]
    teachers |= {teacher.key: teacher for teacher in Teacher.objects.bulk_create(unknown)}
    departments, new_departments = _departments(members)
    changed = sum(
        _update(user, members[key], teachers[key], departments, by)
        for key, user in accounts.items()
    )
    newcomers = {key: member for key, member in members.items() if key not in accounts}
    users = {key: _account(member, teachers[key]) for key, member in newcomers.items()}
    # Plain teachers go in together; each wider role gets an audit entry of its own.
    plain = {key for key, member in newcomers.items() if not (member.flags or member.departments)}
    User.objects.bulk_create([user for key, user in users.items() if key in plain])
    for key in [key for key in newcomers if key not in plain]:
        _update(users[key], members[key], teachers[key], departments, by)
    audit(by, "staff_list", created=len(users), changed=changed)
    names = {name_key(member.name) for member in members.values()}
    unnumbered = [t.name for t in teachers.values() if not (t.number or t.merged_into_id)]
    unnumbered = [name for name in unnumbered if name_key(name) in names]
    return Enrolment(len(users), changed, len(accounts) - changed, new_departments, unnumbered)


def _existing_accounts(members: dict[str, Member], teachers: dict[str, Teacher]) -> dict[str, User]:
    users = list(User.objects.prefetch_related("departments").order_by("-pk"))
    by_login = {staff_key(user.username): user for user in users}
    by_teacher = {user.teacher_id: user for user in users if user.teacher_id}
    accounts, faults = {}, []
    for key, member in members.items():
        teacher = teachers.get(key)
        user = by_login.get(key)
        if teacher and not goes_by(teacher, member.name):
            faults.append(f"{member.place}: {other_name(member.number, member.name, teacher.name)}")
        elif user and not _is_account_of(user, member, teacher):
            taken = _("用户名 %(name)s 已经属于另一个人。") % {"name": user.username}
            faults.append(f"{member.place}: {taken}")
        elif user := user or (by_teacher.get(teacher.pk) if teacher else None):
            accounts[key] = user
    if faults:
        raise refuse(faults)
    return accounts


def _is_account_of(user: User, member: Member, teacher: Teacher | None) -> bool:
    is_linked = teacher is not None and user.teacher_id == teacher.pk
    return is_linked or not user.name or name_key(user.name) == name_key(member.name)


def _departments(members: dict[str, Member]) -> tuple[dict[str, Department], list[str]]:
    known = {squeeze(department.name): department for department in Department.objects.all()}
    named, new = {}, []
    for name in sorted({name for member in members.values() for name in member.departments}):
        if squeeze(name) not in known:
            known[squeeze(name)] = Department.objects.create(name=name)
            new.append(name)
        named[name] = known[squeeze(name)]
    return named, new


def _account(member: Member, teacher: Teacher) -> User:
    return User(
        username=member.number,
        name=member.name,
        email=member.email,
        teacher=teacher,
        password=make_password(None),
    )


def _update(
    user: User,
    member: Member,
    teacher: Teacher,
    departments: dict[str, Department],
    by: User | None,
) -> bool:
    wanted: dict[str, object] = dict.fromkeys(member.flags, True)
    wanted |= {"name": user.name or member.name, "teacher_id": user.teacher_id or teacher.pk}
    if member.email and member.email != user.email:
        wanted |= {"email": member.email, "link_expires": None}
    added = {departments[name] for name in member.departments}
    is_current = all(getattr(user, name) == value for name, value in wanted.items())
    if user.pk and is_current and added <= set(user.departments.all()):
        return False
    with audited(user, by):
        for name, value in wanted.items():
            setattr(user, name, value)
        user.save()
        user.departments.add(*added)
    return True
