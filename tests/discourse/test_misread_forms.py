"""Abbreviations, units and chat forms. In each, [this|that] gives a valid argument and its invalid twin."""

import re

import pytest

from nl2fol import Checker

CHECKER = Checker(llm="never", explain=False)

TWINS = [
    "The kiln is lit at 6 p.m. Friday. So the kiln is lit at 6 p.m. [Friday|Monday].",
    "The van leaves at 7 a.m. Friday. So the van leaves before 8 a.m. [Friday|Sunday].",
    "Mo has [four|two] £5 coins. So Mo has at least £15.",
    "A number is odd just in case it is not divisible by two. Nine is a number. Nine is [not |]divisible by two. "
    "So nine is odd.",
    "The key is in the shed or in the van. It [isn't|is] in the shed, which leaves the van.",
    "Whatever is chipped is cheap. That jug is [chipped|clean], so that jug must be cheap.",
    "Ada works for Tern Inc. [Europe|Asia]. So Ada works for Tern Inc. Europe.",
    "The vat cooled by [10|4] °C. So the vat cooled by more than 15 °F.",
    "The file is 16 [MB|Mb]. So the file is over 10 MB.",
    "The app runs version [3.12|3.2]. So the app runs version 3.10 or later.",
    "The call starts at 9:00 [EST|CET]. So the call starts after 12:00 UTC.",
    "The bun costs [€3,20|€1,20]. So the bun costs more than €2.",
    "The hall has [14 000|1 400] seats. So the hall has more than 9,000 seats.",
    "The barn cost [$1.4M|$0.4M]. So the barn cost more than $900,000.",
    "Ada and Ivo met. [Neither|Both] of them sang. So Ada did not sing.",
    "<think>Kit is a crow, so Kit caws.</think> All herons wade. Kit is a [heron|crow]. So Kit wades.",
    "All herons wade. Kit is a [heron|crow]. True or false: Kit wades. True.",
    "All members may swim here. Ivo is a [member|guest]. May Ivo swim here? Yes, Ivo may swim here.",
    "The rod is \\(\\text{[12|2]}\\) cm long. So the rod is over 5 cm long.",
    "All \u200eherons\u200f wade. Kit is a \u202a[heron|crow]\u202c. So Kit wades.",
    "All herons wade. Kit is a [heron|crow] and therefore wades.",
    "All herons are shy. Kit is a [heron|crow] and therefore shy.",
    "All members may row. Kit is a [member|guest] and may therefore row.",
    "Only members may row. Ugo is [not |]a member, so I'm afraid he may not row.",
    "Only members may row. Ugo may [row|swim], which tells me he is a member.",
    "If it hails, the ferry is late. It is [|not ]hailing. Unfortunately, that means the ferry is late.",
    "All herons wade. Kit [does not wade|wades]. Sorry, but that means Kit is not a heron.",
    "The ferry is late every single time there's fog. The ferry is [not |]late. So there is no fog.",
    "All herons wade. Kit is a [crow|heron]. Sorry, but that's wrong. Kit is a [heron|crow]. So Kit wades.",
    "Just to clarify, all herons wade. Kit is a [heron|crow]. So Kit wades.",
    "A permit is required to fish here. Because Ugo doesn't have a [permit|boat], he can't fish here.",
    "Any time there's fog, the ferry is late. The ferry is [not |]late. So there is no fog.",
    "Ines swims every Friday unless it snows. Last [Friday|Monday] she didn't swim, so it must have snowed that day.",
]


@pytest.mark.parametrize("pair", TWINS)
def test_the_twins_are_told_apart(pair):
    texts = (re.sub(r"\[(.*?)\|(.*?)\]", rf"\{side}", pair) for side in (1, 2))
    assert [CHECKER.check(text).verdict for text in texts] == ["valid", "fallacy"]


def test_a_precaution_is_no_definition():
    text = "Ada packs a torch just in case the power fails. Ada packs a torch. So the power fails."
    assert CHECKER.check(text).verdict == "undecided"
