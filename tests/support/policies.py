"""The guide's policy."""

from pathlib import Path

DOCUMENT = Path(__file__).parents[2] / "docs" / "kayaks.md"
KAYAKS = DOCUMENT.read_text("utf-8")
