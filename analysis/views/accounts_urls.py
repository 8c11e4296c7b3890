from django.contrib.auth.views import LogoutView
from django.urls import path

from analysis.views import accounts, accounts_audit, accounts_login

urlpatterns = [
    path("login/", accounts_login.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", accounts_login.change_password, name="password_change"),
    path("password/forgotten/", accounts_login.forgotten, name="password_forgotten"),
    path("activate/<int:pk>/<slug:token>/", accounts_login.activate, name="activate"),
    path("setup/<slug:token>/", accounts_login.setup, name="setup"),
    path("accounts/", accounts.index, name="accounts"),
    path("accounts/new/", accounts.edit, name="account-new"),
    path("accounts/<int:pk>/", accounts.edit, name="account"),
    path("accounts/<int:pk>/link/", accounts.fresh_link, name="account-link"),
    path("accounts/list/", accounts.staff_list, name="accounts-list"),
    path("accounts/list/template/", accounts.staff_template, name="accounts-template"),
    path("accounts/links/", accounts.download_links, name="accounts-links"),
    path("accounts/mail/", accounts.mail_links, name="accounts-mail"),
    path("audit/", accounts_audit.index, name="audit"),
]
