"""Parameters that no class checks are read by their declared type, or by that of their default."""

import json

import pytest
from harness import edit, tiny_notebook

from analysis.core.errors import InputError
from odds import catalog
from odds.parameters import as_typed


@pytest.fixture
def read(tmp_path):
    def reading(line, typed):
        copy = tiny_notebook(tmp_path / "tiny.ipynb")
        edit(copy, "seed: int", f"{line}\nseed: int")
        return catalog.load(str(copy)).resolve({"x": typed})["x"]

    return reading


@pytest.mark.parametrize(
    ("line", "typed", "meant"),
    [
        ("x: bool = True", "false", False),
        ("x = True", "No", False),
        ("x: int = 5", "1,000", 1000),
        ("x: int = 5", "1e4", 10_000),
        ("x: int | None = 5", "none", None),
        ("x: Optional[int] = None", "010", 10),
        ("x = 5", "2.5", 2.5),
        ("x = 5", "90%", 0.9),
        ("x: int | str = 5", "all", "all"),
        ("x: str | int = 'all'", "5", 5),
        ("x: Literal['none', 'all'] = 'all'", "none", "none"),
        ("x: typing.Literal[4, 6] = 6", "4", 4),
        ("x: Path = 'a'", "b", "b"),
        ("x = 10**5", "1,000", 1000),
        ("x: float = 0.5", "90%", 0.9),
        ("x: float = 0.5", "3", 3.0),
        ("x: str = None", "007", "007"),
        ("x = 'a'", "1,000", "1,000"),
        ("x: list = [1]", "2,3", [2, 3]),
        ("x: list = []", ["2", "3"], [2, 3]),
        ("x: list = [1]", "2", [2]),
        ("x: list = [1]", "", []),
        ("x: list = ['a']", "Combo A, 7", ["Combo A", "7"]),
        ("x: list[float] = []", "1 50%", [1.0, 0.5]),
        ("x: list[tuple[int, ...]] = []", "[(1, 2), (3,)]", [(1, 2), (3,)]),
        ("x = (1, 5)", "[2, 3]", (2, 3)),
        ("x = {1, 5}", "2,3", {2, 3}),
        ("x = {1: 100}", "{5: 1,000, a: true}", {5: 1000, "a": True}),
        ("x: dict[str, int] = {}", {"5": "50"}, {"5": 50}),
        ("x = 'a'", "", ""),
        ("x: str | None = None", "none", "none"),
        ("x: tuple = (1,)", "", ()),
        ("x: dict = {}", "", None),
        ("x: Sequence = ()", "1,2", [1, 2]),
        ("x: 'list[int]' = []", "1,2", [1, 2]),
        ("x = None", "2,3", [2, 3]),
        ("x = None", "false", False),
    ],
)
def test_every_spelling_arrives_as_meant_and_can_be_given_again(read, line, typed, meant):
    stored = json.loads(json.dumps(meant, default=list))
    for given in typed, meant, as_typed(meant), stored:
        assert repr(read(line, given)) == repr(meant)


@pytest.mark.parametrize(
    ("line", "typed", "message"),
    [
        ("x: bool = True", "maybe", "true or false"),
        ("x: int = 5", "many", "a whole number"),
        ("x: int = 5", "2.5", "a whole number"),
        ("x = 5", "all", "a whole number"),
        ("x = 1.0", "nan", "a number"),
        ("x = None", "nan", "a number"),
        ("x = [1.0]", "2, inf", "a number"),
        ("x: Literal['any', 'all'] = 'all'", "some", "it must be 'any' or 'all'"),
        ("x: dict[str, int] = {}", "{a: 1.000}", "written as 1 or 1000"),
        ("x = 5", "10.000", "written as 10 or 10000"),
        ("x: int | str = 5", "10.000", "written as 10 or 10000"),
        ("x: set = {1}", "[[1], [2]]", "hashable"),
        ("x: float = 1.0", "lots", "a number"),
        ("x: list[int] = []", "1, b", "a whole number"),
        ("x: dict = {}", "[1]", "written like"),
        ("x = 2 * hand", "3", "must be set to a plain value"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(read, line, typed, message):
    with pytest.raises(InputError, match=message):
        read(line, typed)
