"""Times a semester's way through the browser, from the upload page to its dashboard.

usage: python benchmarks/upload.py FILE [--port N] [--screenshot FILE.png]

It starts a server on a new data folder. Needs Playwright, and chromium on PATH.
"""

import argparse
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time

from playwright.sync_api import Page, sync_playwright

AN_HOUR = 3_600_000


def make_administrator(page: Page, server: subprocess.Popen) -> None:
    link = next(
        found[0] for line in server.stderr if (found := re.search(r"http\S+/setup\S+", line))
    )
    page.goto(link)
    password = secrets.token_urlsafe()
    page.fill("[name=username]", "office")
    for field in page.locator("[type=password]").all():
        field.fill(password)
    with page.expect_navigation():
        field.press("Enter")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--port", default="8000")
    parser.add_argument("--screenshot")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = subprocess.Popen(
            [sys.executable, "-m", "evalsite", "serve", "--port", options.port],
            env=os.environ | {"EVALSITE_HOME": home},
            stderr=subprocess.PIPE,
            text=True,
        )
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=f"http://127.0.0.1:{options.port}")
            make_administrator(page, server)
            page.goto("/imports/")
            page.set_input_files("#files", options.file)
            stages = {
                "upload and preview": ("text=上传并预览", "text=导入并分析"),
                "store and score": ("text=导入并分析", "[data-phase=analysing]"),
                "analyse and summarise": (None, "text=导入和分析已完成"),
                "first dashboard": ("text=/查看 .* 的结果/", "figure.chart .point"),
            }
            for stage, (button, outcome) in stages.items():
                start = time.perf_counter()
                if button:
                    page.click(button)
                page.wait_for_selector(outcome, state="attached", timeout=AN_HOUR)
                print(f"{stage}: {time.perf_counter() - start:.1f} s", flush=True)
            if options.screenshot:
                page.screenshot(path=options.screenshot, full_page=True)
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
