from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordMixin
from django.utils.translation import gettext_lazy as _

from analysis.accounts.names import find_account, stands_for_teacher, teacher_for
from analysis.models import Department, Teacher, User


class PersonForm(forms.ModelForm):
    staff_number = forms.CharField(
        label=_("工号"),
        required=False,
        max_length=150,
        help_text=_("任课的人必须填写：在自己的课上，任何人都只有教师的权限。"),
    )

    class Meta:
        model = User
        fields = ["username", "name"]
        labels = {"username": _("用户名"), "name": _("姓名")}
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.teacher: Teacher | None = self.instance.teacher
        if self.teacher:
            self.initial["staff_number"] = self.teacher.number or self.teacher.name
        # The audit log knows an account by its username.
        self.fields["username"].disabled = bool(self.instance.pk)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if not self.instance.pk and (taken := find_account(username)):
            raise forms.ValidationError(_("已经有账号 %(name)s。") % {"name": taken.username})
        return username

    def clean_staff_number(self) -> str:
        number: str = self.cleaned_data["staff_number"]
        name, username = (self.cleaned_data.get(key, "") for key in ("name", "username"))
        if not (number or self.instance.pk) and stands_for_teacher(username, name):
            self.teacher = teacher_for(username, name)
        elif "staff_number" in self.changed_data:
            self.teacher = teacher_for(number, name) if number else None
        return number

    def save(self, commit: bool = True) -> User:
        if self.teacher and not self.teacher.pk:
            self.teacher.save()
        self.instance.teacher = self.teacher
        if not self.instance.password:
            self.instance.set_unusable_password()
        user: User = super().save(commit)
        return user


class SetupForm(SetPasswordMixin, PersonForm):
    password1, password2 = SetPasswordMixin.create_password_fields(_("密码"), _("再输入一次密码"))
    field_order = ["username", "name", "staff_number"]

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        self.validate_passwords()
        self.validate_password_for_user(self.instance)

    def save(self, commit: bool = True) -> User:
        self.instance.is_administrator = True
        self.set_password_and_save(self.instance, commit=False)
        return super().save(commit)


class AccountForm(PersonForm):
    departments = forms.ModelMultipleChoiceField(
        Department.objects.order_by("name"),
        label=_("担任院长的学院"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    field_order = ["username", "name", "staff_number"]

    class Meta(PersonForm.Meta):
        fields = [
            *PersonForm.Meta.fields,
            *("email", "is_administrator", "reviews_welfare", "reviews_misconduct"),
            *("departments", "is_active"),
        ]
        labels = PersonForm.Meta.labels | {
            "email": _("邮箱"),
            "is_administrator": _("管理员"),
            "reviews_welfare": _("学生关怀审核人"),
            "reviews_misconduct": _("师德问题审核人"),
            "is_active": _("允许登录"),
        }
        help_texts = PersonForm.Meta.help_texts | {"is_active": ""}

    def __init__(self, *args: Any, editor: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["is_administrator"] |= self.instance.is_superuser
        if self.instance == editor:
            # So an administrator always remains, and none can disown their classes.
            locked = ["is_administrator", "is_active", *(["staff_number"] if self.teacher else [])]
            for name in locked:
                self.fields[name].disabled = True
                self.fields[name].help_text = _("只能由另一位管理员修改。")

    def save(self, commit: bool = True) -> User:
        self.instance.is_superuser &= self.instance.is_administrator
        if not self.instance.is_active or "email" in self.changed_data:
            self.instance.link_expires = None
        return super().save(commit)
