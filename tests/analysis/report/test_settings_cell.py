"""A slip in the parameters cell gets the same message in a live kernel and in `odds run`."""

import pytest
from harness import ROOT, edit, tiny_notebook
from IPython.core.interactiveshell import InteractiveShell

from analysis.report import notebook
from odds import catalog, execute

IMPORTS = """
from analysis.core.values import Simulated
from analysis.report import check_parameters, record

class Model(Simulated):
    deck: int
    hand: int
    weights: tuple[int, ...] = ()
"""
CELL = "deck: int = 99\nhand: int = 11\nsimulations: int = 200000\nseed: int = 1\n"
SIMULATIONS = "simulations: int = 200000"

slips = pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        (SIMULATIONS, "simulations = 1,000", "Write `simulations = 1000`"),
        (SIMULATIONS, "simulations: int = 2,500,000", "Write `simulations = 2500000`"),
        (SIMULATIONS, "simulations: int = 1,050", "Write `simulations: int = 1050`"),
        (SIMULATIONS, "simulations = 10 000", "is not valid Python"),
        (SIMULATIONS, f"{SIMULATIONS}\nhands = 2", "of your own, give it a name less like"),
        (SIMULATIONS, "sims = 1000", "Rename `sims` to `simulations`"),
        (SIMULATIONS, "simulatons = 1000", "Did you mean 'simulations'"),
        (SIMULATIONS, "# simulations = 1000", "Add a line `simulations = VALUE`"),
        ("hand: int = 11", "hand: 8", "Write `hand = 8`"),
        ("hand: int = 11", "hand: 8 = 11", "Write `hand = 8`"),
        ("hand: int = 11", "hand: int", "Write `hand = VALUE`"),
        ("hand: int = 11", "hand == 8", "Write `hand = 8`"),
        ("hand: int = 11", "hand: int = 11\nhand: 8", "Write `hand = 8`"),
        ("hand: int = 11", "hand: int = 11\nbonus = 1,000", "Write `bonus = 1000`"),
    ],
)


@pytest.fixture
def run():
    """Run cells in a live shell, and then the check."""
    shell = InteractiveShell.instance()
    shell.run_cell(IMPORTS)

    def run_cells(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=True)
        outcome = shell.run_cell("check_parameters(Model)", store_history=True)
        return outcome.error_in_exec or outcome.result

    yield run_cells
    InteractiveShell.clear_instance()


@slips
def test_a_slip_in_a_live_kernel(run, old, new, fix):
    assert run(CELL).simulations == 200_000
    assert fix in str(run(CELL.replace(old, new)))
    assert run(CELL.replace("200000", "7")).simulations == 7


@slips
def test_a_slip_in_odds_run(odds, tmp_path, monkeypatch, old, new, fix):
    monkeypatch.setattr(execute.papermill, "execute_notebook", lambda *_, **__: pytest.fail("ran"))
    edit(tiny_notebook(tmp_path / "tiny.ipynb"), old, new)
    status, _, errors = odds("run", "tiny.ipynb")
    assert (status, errors.count("\n")) == (2, 1)
    assert errors.startswith("odds: tiny: ") and fix in errors


def test_a_live_kernel_allows_what_a_reader_means(run):
    assert run(CELL + "bonus = 3\npair = 100,200").hand == 11
    assert run(CELL + "weights = 100,100,100").weights == (100, 100, 100)
    assert run(CELL.replace("200000", "10**3")).simulations == 1000
    assert run(CELL, "hand = 5").hand == 5
    assert run(CELL, "hand: int = 6").hand == 6


@pytest.mark.parametrize("cell", [CELL, CELL.replace(": int", "")])
def test_a_readers_cell_may_start_as_papermills_does(run, cell):
    cell = f"# Parameters\n{cell}"
    assert run(cell + "bonus = 3").hand == 11
    assert "Write `simulations = 1000`" in str(run(cell.replace("200000", "1,000")))
    assert run(cell, "# Parameters\nhand = 4\n").hand == 4
    assert "Did you mean 'hand'" in str(run(cell, "# Parameters\nhnad = 4\n"))


def test_a_line_that_no_cell_reads_is_named(run, monkeypatch, tmp_path):
    shown, lines = [], "num_dice = 8\nbonus = 2\n"
    monkeypatch.setattr(notebook, "display", lambda data, **_: shown.append(str(data)))
    run(CELL + lines)
    run("record(twice=2 * bonus)")
    assert ["dice is set, but no cell reads it" in text for text in shown] == [True, False]
    copy = tiny_notebook(tmp_path / "tiny.ipynb", "%time print(bonus)")
    edit(copy, "seed: int", f"{lines}seed: int")
    edit(copy, "deck: int = 99", "deck: int = 99  # as for house.num_dice")
    (warning,) = catalog.load(str(copy)).unread
    assert warning.startswith("num_dice is set")


def test_an_optional_parameter_never_keeps_the_value_of_a_line_that_has_gone(run):
    assert run(CELL + "weights = [1, 2]").weights == (1, 2)
    assert run(CELL).weights == ()
    assert "Rename `w` to `weights`" in str(run(CELL + "w = [3, 4]"))


def test_a_copy_that_lacks_newer_parameters_may_add_its_own(tmp_path):
    copy = tmp_path / "mine.ipynb"
    copy.write_bytes((ROOT / "tests/release/format_1/notebooks/zilch.ipynb").read_bytes())
    edit(copy, "seed: int", "bonus = 3\nseed: int")
    values = catalog.load(str(copy)).resolve({"bonus": "4"})
    assert values["bonus"] == 4
    assert "dice_set" not in values
