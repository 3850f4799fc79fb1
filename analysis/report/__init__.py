"""What notebooks use to speak: sentences, tables, and the checks at either end."""

from analysis.report.checks import assert_agree, beside
from analysis.report.notebook import record
from analysis.report.settings_cell import check_parameters
from analysis.report.show import answer, begin, describe, say, sliders
from analysis.report.words import count, listing, number, pct, plain

__all__ = [
    "answer",
    "assert_agree",
    "begin",
    "beside",
    "check_parameters",
    "count",
    "describe",
    "listing",
    "number",
    "pct",
    "plain",
    "record",
    "say",
    "sliders",
]
