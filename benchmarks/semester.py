"""Times a semester from file to summaries, beside stock BERT-base and SnowNLP on its comments.

usage: python benchmarks/semester.py SEMESTER.csv [--home FOLDER]

The file needs the columns 学年学期 and 评语. Needs the `train` extra, and a quiet machine.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EVALSITE = [sys.executable, "-m", "evalsite"]
SAMPLE = 1200
BATCH = 32


def run(arguments: list[str], home: Path, text: str = "") -> dict[str, float]:
    environment = os.environ | {"EVALSITE_HOME": str(home)}
    start = time.perf_counter()
    process = subprocess.Popen(
        EVALSITE + arguments, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    )
    with process.stdin as standard_input:
        standard_input.write(text.encode())
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"evalsite {arguments[0]} failed")
    seconds = time.perf_counter() - start
    return {"seconds": round(seconds, 2), "peak_mb": usage.ru_maxrss // 1024}


def stock_bert_seconds(comments: list[str]) -> float:
    """Full precision, in the batches that sorting the whole semester by length would give."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    name = "google-bert/bert-base-chinese"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=4).eval()
    ordered = sorted(comments, key=len)
    batches = [ordered[first : first + BATCH] for first in range(0, len(ordered), BATCH)]
    step = max(1, len(comments) // SAMPLE)
    sample = batches[step // 2 :: step] or batches

    def classify(batch: list[str]) -> None:
        model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))

    with torch.inference_mode():
        classify(sample[0])
        start = time.perf_counter()
        for batch in sample:
            classify(batch)
    seconds = time.perf_counter() - start
    return seconds * characters(comments) / sum(map(characters, sample))


def snownlp_seconds(comments: list[str]) -> float:
    from snownlp import SnowNLP

    sample = random.Random(0).sample(comments, min(SAMPLE, len(comments)))
    start = time.perf_counter()
    for comment in sample:
        _ = SnowNLP(comment).sentiments
    return (time.perf_counter() - start) * characters(comments) / characters(sample)


def characters(comments: list[str]) -> int:
    return sum(len(comment) + 2 for comment in comments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--home", type=Path, help="a new folder in which to keep the result")
    options = parser.parse_args()
    with options.file.open(encoding="utf-8-sig", newline="") as lines:
        rows = [(row["学年学期"], row["评语"]) for row in csv.DictReader(lines)]
    comments = [comment for _, comment in rows if comment.strip()]

    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        stages = {
            "import": run(["import", str(options.file)], home),
            "analyze": run(["analyze", rows[0][0]], home),
        }
        cold = run(["predict"], home, "讲得很清楚，就是作业有点多\n")
    total = sum(stage["seconds"] for stage in stages.values())
    bert = stock_bert_seconds(comments)
    figures = {
        "rows": len(rows),
        **stages,
        "predict_from_cold": cold,
        "stock_bert_seconds": round(bert),
        "snownlp_seconds": round(snownlp_seconds(comments)),
        "times_as_fast_as_bert": round(bert / total, 1),
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
