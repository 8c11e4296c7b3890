from django.db import models

__all__ = ["LexiconWord"]


class LexiconWord(models.Model):
    """A word that segmentation keeps whole. It is stored here so that every worker has it."""

    class Source(models.TextChoices):
        DUTIR = "dutir"
        OWN = "own"

    word = models.TextField()
    source = models.CharField(max_length=5, choices=Source)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "word"], name="one_lexicon_word")]
