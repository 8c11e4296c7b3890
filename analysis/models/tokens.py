"""Tokens for the REST API. A secret is shown once; only its hash is stored."""

from django.db import models

from analysis.models.accounts import User

__all__ = ["Token"]


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)  # the secret's last characters, to know it by
    may_import = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
