import subprocess
import sys

import pytest

from nl2fol.runtime.formats import write_whole


def test_a_saved_file_keeps_its_links_and_its_mode(tmp_path):
    real, link, twin, neighbour = (tmp_path / name for name in ("real", "link", "twin", "link.part"))
    real.touch(0o600)
    link.symlink_to(real)
    neighbour.write_text("Mine.")
    write_whole(link, "One.")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "One.", 0o600)
    twin.hardlink_to(real)
    write_whole(link, "Two.")
    assert (twin.read_text(), neighbour.read_text(), len(list(tmp_path.iterdir()))) == ("Two.", "Mine.", 4)


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">/dev/full", 2, "Error: Cannot write to standard output: No space left on device.\n"),
        (">&-", 2, "Error: Cannot write to standard output: it is closed.\n"),
        (">/dev/full 2>/dev/full", 2, ""),
        ("| true", 141, ""),
    ],
)
def test_output_that_cannot_be_written_is_not_taken_for_a_verdict(form, redirection, status, message):
    command = f"set -o pipefail; {sys.executable} -m nl2fol prove --strict {form} -p P -c P {redirection}"
    run = subprocess.run(["bash", "-c", command], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (status, message)
