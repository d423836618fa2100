"""A strong model's recorded replies, through the real checks, NLI model and solver. No reply is ever made up."""

import pytest

from tests.support.recorded import FIXTURE, Recorded, read


@pytest.mark.parametrize("row", read(FIXTURE), ids=lambda row: f"{row['kind']}: {row['text'][:30]}")
def test_each_recording_is_used_up_and_leads_to_its_verdict(row):
    model = Recorded(row["calls"])
    assert model.check(row).verdict == row.get("ends_as", row["label"])
    assert [each for each in row["calls"] if each not in model.used] == []
