"""A notebook's parameters cell: the slips that Python would let pass, and the check in a kernel.

`odds` finds the cell by its tag. A kernel has no tags, so it goes by the names that a cell sets.
"""

import ast
import dis
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from types import CodeType
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import display

from analysis.core.errors import InputError, closest, quoted, suggest
from analysis.core.values import Checked, read_added
from analysis.report.words import plain

INJECTED = "# Parameters\n"  # how papermill starts the cell that it adds
READ_AHEAD = "ODDS_READ_AHEAD"  # set for a kernel whose cells `odds` has all seen

Assignment = ast.Assign | ast.AnnAssign
Parameters = TypeVar("Parameters", bound=Checked)

_LITERAL = ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict
_THOUSANDS = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(,\d{3})+(?![\w.]|,\d)")


def assignments(source: str) -> dict[str, Assignment]:
    """The plain names that a cell assigns."""
    found: dict[str, Assignment] = {}
    for node in ast.parse(source).body:
        if isinstance(node, Assignment):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found |= {target.id: node for target in targets if isinstance(target, ast.Name)}
    return found


def kind_of(line: Assignment) -> str:
    """A line's annotation, or else the type of its default. `stake = 1` may well take 2.5."""
    if isinstance(line, ast.AnnAssign):
        return ast.unparse(line.annotation)
    with suppress(ValueError, TypeError):
        kind = type(ast.literal_eval(line.value)).__name__
        return {"int": "number", "NoneType": "Any"}.get(kind, kind)
    return "Any"


def line_starts(source: str) -> set[str]:
    """The names that a cell seems to set, even if it is not valid Python."""
    return set(re.findall(r"(?m)^(\w+) *[:=]", source))


def unknown_parameter(name: str, known: Iterable[str], *models: type[Checked]) -> InputError:
    """`models` check the known parameters, and may know them by other names."""
    others = {setting: names for model in models for setting, names in model.other_names.items()}
    hint = suggest(name, known, other_names=others)
    return InputError(f"{quoted(name)} is not a parameter. {hint}")


def _slip(what: str, fix: str) -> InputError:
    return InputError(f"In the parameters cell, {what}. {fix}.")


def read_cell(source: str, model: type[Checked]) -> dict[str, Assignment]:
    """What a parameters cell sets. It may add names of its own, but no near misses."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError as error:
        line = (error.text or "").split("  #")[0].strip()
        mended = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), line)
        fix = f"`{mended}`" if mended != line else 'each line like `name = 8` or `name = "text"`'
        raise _slip(f"`{line}` is not valid Python", f"Write {fix}") from None
    for part in nodes:
        _check_slips(part, source)
    declared, fields = assignments(source), model.model_fields
    times = Counter(n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    for name, node in declared.items():
        written = ast.get_source_segment(source, node.value or node) or ""
        kind = str(fields[name].annotation) if name in fields else kind_of(node)
        if _THOUSANDS.fullmatch(written) and (",0" in written or not re.search("list|tuple", kind)):
            fix = f"Write `{name} = {written.replace(',', '')}`"
            raise _slip(f"Python reads {written} as several numbers", fix)
    for name in *declared, *fields:
        if times[name] > 1:
            raise _slip(f"{name} is set more than once", "Keep one of those lines")
        if name not in declared and (times[name] or fields[name].is_required()):
            fix = f"Add a line `{name} = VALUE`"
            if renamed := closest(name, declared.keys() - fields, cutoff=0):
                fix = f"Rename `{renamed}` to `{name}`, or add a line `{name} = VALUE`"
            raise _slip(f"no line of its own sets {name}", fix)
        if name not in fields and closest(name, fields, cutoff=0.75):
            other = "If it is a parameter of your own, give it a name less like that one."
            raise InputError(f"{unknown_parameter(name, fields, model)} {other}")
    return declared


def _check_slips(node: ast.AST, source: str) -> None:
    """Python takes `dice: 8` for a note of a type, and `dice == 8` for a question."""
    match node:
        case ast.AnnAssign(ast.Name(name), ast.Name("int" | "float" | "str" | "list"), None):
            value = "VALUE"
        case (
            ast.AnnAssign(ast.Name(name), meant, None)
            | ast.AnnAssign(ast.Name(name), ast.Constant(int() | float()) as meant)
            | ast.Expr(ast.Compare(ast.Name(name), [ast.Eq()], [meant]))
        ):
            value = ast.unparse(meant)
        case ast.Dict(keys) if len({key and ast.dump(key) for key in keys}) < len(keys):
            raise _slip(f"`{ast.unparse(node)}` gives a key twice", "Keep one of them")
        case _:
            return
    written = ast.get_source_segment(source, node)
    raise _slip(f"`{written}` does not set {name} as you meant", f"Write `{name} = {value}`")


def _uses(code: CodeType) -> Iterator[tuple[str, bool]]:
    """The notebook's names as the code comes to them, each with whether it is read or set."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "STORE_NAME"):
            yield step.argval, step.opname != "STORE_NAME"
        elif isinstance(step.argval, CodeType):
            yield from (use for use in _uses(step.argval) if use[1])


def _read_by(cells: Iterable[str]) -> set[str]:
    """The names that cells read before setting them. A %magic may read any word in it."""
    first: dict[str, bool] = {}
    for cell in cells:
        uses = [(word, True) for word in re.findall(r"\w+", cell)]
        if "get_ipython()" not in cell:
            with suppress(SyntaxError):
                uses = list(_uses(compile(cell, "<cell>", "exec")))
        first = dict(reversed(uses)) | first
    return {name for name, is_read in first.items() if is_read}


def refuse_unread(added: Iterable[str], later: Iterable[str], model: type[Checked]) -> None:
    """A name that is added to the parameters cell must be read by one of the `later` cells."""
    if (added := set(added)) and (idle := sorted(added - _read_by(later))):
        known = [name for name in model.model_fields if name not in model.retired]
        raise InputError(
            f"{unknown_parameter(idle[0], known, model)} If it is one of your own, no cell above "
            "the results reads it: delete its line, or use it there."
        )


def _is_injected(cell: str) -> bool:
    return cell.startswith(INJECTED) and not re.search(r"(?m)^\w+ *:", cell)


def _latest_settings(cells: Sequence[str], model: type[Checked]) -> int:
    """Which of a kernel's cells is the parameters cell as last run; 0, which is empty, if none."""
    sizes = [len(line_starts(cell) & model.model_fields.keys()) for cell in cells]
    most, latest = max(sizes), 0
    for at, cell in enumerate(cells):
        if 2 * sizes[at] > most and not (_is_injected(cell) and 0 < latest == at - 1):
            latest = at
    return latest


class Kernel:
    """What a kernel knows of its notebook's parameters, from their first check on.

    Run All sends every cell at once, and after an error a busy kernel goes on with those that reach
    it late. So until the parameters pass again, this refuses any cell that reads what they led to.
    """

    model: type[Checked] = Checked
    added: frozenset[str] = frozenset()
    _has_answered = _has_failed = False
    _shell: Any = None

    def watch(self, shell: Any, model: type[Checked]) -> None:
        self.model, self._has_answered = model, False
        if shell and shell is not self._shell:
            self._shell, self._names_before = shell, set(shell.user_ns)
            shell.input_transformers_post.append(self._before_cell)
            shell.events.register("post_run_cell", self._after_cell)

    def _before_cell(self, lines: list[str]) -> list[str]:
        cell, stale = "".join(lines), self._shell.user_ns.keys() - self._names_before
        if self._has_failed and not self._is_settings(cell) and stale & _read_by([cell]):
            raise InputError("This cell was not run. Mend the error above, and run all cells.")
        return lines

    def _after_cell(self, result: Any) -> None:
        cell = result.info.raw_cell if result else ""
        if "check_parameters(" in cell:
            self._has_failed = not result.success
        elif self._is_settings(cell) and not result.success:
            self._has_failed = True
            for name in line_starts(cell):
                self._shell.user_ns.pop(name, None)
        elif cell and isinstance(result.error_in_exec, InputError) and not self._has_answered:
            self._has_failed = True

    def _is_settings(self, cell: str) -> bool:
        cells = [*self._shell.user_ns["In"], cell]
        return _is_injected(cell) or _latest_settings(cells, self.model) == len(cells) - 1

    def before_answer(self) -> None:
        """By now every added parameter should have played its part."""
        if self.added and READ_AHEAD not in os.environ:
            cells = self._shell.user_ns["In"]
            later = cells[_latest_settings(cells, self.model) + 1 :]
            refuse_unread(self.added, filterfalse(_is_injected, later), self.model)
        self._has_answered = True


kernel = Kernel()


def check_parameters(model: type[Parameters]) -> Parameters:
    """The notebook's parameters as one checked, frozen object.

    The values are the kernel's. The cell's text tells a slip, a misspelt name or a deleted line.
    """
    kernel.watch(get_ipython(), model)
    values, fields = vars(sys.modules["__main__"]), model.model_fields
    cells = values.get("In", [""])  # none are kept under nbval, or in a script
    at = _latest_settings(cells, model)
    declared = read_cell(cells[at], model) if at else {}
    injected = line_starts("\n".join(filter(_is_injected, cells[at + 1 :])))
    for name in sorted(injected - {*fields, *declared}):
        raise unknown_parameter(name, declared, model)
    if {*declared, *injected} - values.keys():
        raise _slip("a line failed", "Mend it, and run all cells")
    kernel.added = frozenset(declared.keys() - fields)
    for name in kernel.added:
        if name in injected or isinstance(declared[name].value, _LITERAL):
            values[name] = read_added(name, values[name], kind_of(declared[name]), spellings={})
    given = {*declared, *injected} if at else values
    checked = model(**{name: values[name] for name in fields if name in given})
    for note in getattr(checked, "warnings", []) if model.retired else []:
        display({"text/markdown": f"**Note:** {plain(note)}"}, raw=True)
    return checked
