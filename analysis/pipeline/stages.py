"""What each kind of chunk does.

A stage does its slow part first, and returns the writes to make if the chunk is still wanted.
"""

from collections.abc import Callable, Sequence
from typing import Any

from analysis.bulk import insert_rows, slices, update_rows
from analysis.models import UNFINISHED, Chunk, Reading, Response, digest_of
from analysis.pipeline.analyzer import current_analyzer
from analysis.pipeline.leases import record
from analysis.pipeline.runs import add_chunk
from analysis.review.referrals import refer_chunk
from analysis.stats import draft
from analysis.stats.tally import compact_json
from analysis.stats.withholding import enforce_holds
from ml.errors import ModelError
from ml.labels import SERIOUS_FLAGS
from ml.verdict import Verdict

Writes = Callable[[], None]
Analyze = Callable[[list[str]], list[Verdict]]

CHUNK_SIZE = 2000
# So many failures with no success mean that the model is at fault, not the comments.
HOPELESS = 20
VERDICT_COLUMNS = (
    *("model", "sentiment", "emotion", "confidence", "disputed", "flags", "holds", "marks"),
    *("opinions", "attended", *(f"{flag}_score" for flag in SERIOUS_FLAGS)),
)


def plan(chunk: Chunk) -> Writes:
    run = chunk.run
    comments = Response.objects.filter(teaching_class__semester=run.semester).exclude(comment="")
    written = comments.values_list("comment", flat=True).iterator(chunk_size=10_000)
    texts = {digest_of(text): text for text in written if text.strip()}

    def write() -> None:
        queued = set(run.chunks.filter(state__in=UNFINISHED).values_list("pk", flat=True))
        stored = run.semester.readings.values_list("digest", "pk", "model", "chunk_id")
        redo = []
        for digest, pk, model, given_to in stored.iterator(chunk_size=10_000):
            is_in_use = texts.pop(digest, None) is not None
            if is_in_use and (chunk.again or not model) and given_to not in queued:
                redo.append(pk)
        for pks in slices(redo, CHUNK_SIZE):
            part = add_chunk(run, Chunk.Stage.ANALYSE, size=len(pks))
            Reading.objects.filter(pk__in=pks).update(chunk=part)
        # In the order of their digests, so that a reading's id says nothing of its row.
        for digests in slices(sorted(texts), CHUNK_SIZE):
            part = add_chunk(run, Chunk.Stage.ANALYSE, size=len(digests))
            rows = [(run.semester_id, part.pk, digest, texts[digest]) for digest in digests]
            insert_rows(Reading, ("semester_id", "chunk_id", "digest", "text"), rows)

    return write


def analyse(chunk: Chunk) -> Writes:
    analyzer = current_analyzer()
    texts = dict(chunk.readings.values_list("pk", "text"))
    verdicts = _verdicts(analyzer.analyze, texts)

    def write() -> None:
        rows = [
            (*_columns(verdicts[pk], analyzer.name, holds), pk)
            for pk, holds in chunk.readings.values_list("pk", "holds")
            if pk in verdicts
        ]
        update_rows(Reading, VERDICT_COLUMNS, rows)
        refer_chunk(chunk)
        enforce_holds(chunk.run.semester)
        Chunk.objects.filter(pk=chunk.pk).update(failures=len(texts) - len(verdicts))

    return write


def _verdicts(analyze: Analyze, texts: dict[int, str]) -> dict[int, Verdict]:
    """A batch that fails is halved until the comments at fault are alone; those get no verdict."""
    verdicts: dict[int, Verdict] = {}
    batches: list[Sequence[int]] = [list(texts)] if texts else []
    failures = 0
    while batches:
        pks = batches.pop()
        try:
            verdicts.update(zip(pks, analyze([texts[pk] for pk in pks]), strict=True))
        except ModelError:
            raise
        except Exception as error:
            if len(pks) > 1:
                batches += slices(pks, (len(pks) + 1) // 2)
                continue
            failures += 1
            if failures >= HOPELESS and not verdicts:
                raise
            record(error)
    return verdicts


def _columns(verdict: Verdict, model: str, earlier_holds: str) -> tuple[Any, ...]:
    holds = {*verdict.flags, *verdict.marks} & {*SERIOUS_FLAGS, "unreadable"}
    return (
        model,
        verdict.sentiment,
        verdict.emotion or "",
        float(verdict.scores[verdict.sentiment]),
        bool(verdict.disputed),
        " ".join(verdict.flags),
        " ".join(sorted(holds.union(earlier_holds.split()))),
        " ".join(verdict.marks),
        compact_json(
            [[o.indicator, o.polarity, o.clause, o.term, o.theme] for o in verdict.opinions]
        ),
        compact_json(verdict.attended),
        *(float(verdict.flag_scores.get(flag, 0)) for flag in SERIOUS_FLAGS),
    )


def summarise(chunk: Chunk) -> Writes:
    draft.summarise(chunk.run.semester)
    return lambda: None


STAGES: dict[str, Callable[[Chunk], Writes]] = {
    Chunk.Stage.PLAN: plan,
    Chunk.Stage.ANALYSE: analyse,
    Chunk.Stage.SUMMARISE: summarise,
}
