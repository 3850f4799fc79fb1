import json

import pytest

from odds import catalog, published

CODE = """
from analysis.core.chance import Estimate, Sample
from analysis.report import check_parameters, record
from analysis.zilch.parameters import ThrowParameters

params = check_parameters(ThrowParameters)
one = params.house_rules.score["1"] / 3
record(one=one, p_hit=[Estimate(500, 1000)], mean=Sample({0: 50, 2: 50}))
"""


@pytest.fixture(scope="session")
def small_zilch():
    """Writes a quick stand-in for `zilch`, which has its parameters and reads its rules."""

    def write(path):
        document = catalog.load("zilch").document
        (cell,) = [cell for cell in document["cells"] if "parameters" in published.tags(cell)]
        document["cells"] = [cell, cell | {"id": "last", "metadata": {}, "source": CODE}]
        path.write_text(json.dumps(document))
        return path

    return write
