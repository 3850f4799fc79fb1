"""Reading a notebook's parameters cell, and naming the slips that Python would let pass.

`odds run` finds the cell by its tag, and a live kernel in its history. Both check it here.
"""

import ast
import re
from collections.abc import Collection, Iterable, Sequence

from analysis.core.errors import InputError, closest, quoted, suggest
from analysis.core.values import Checked

INJECTED = "# Parameters\n"  # how papermill starts the cell that it adds

Assignment = ast.Assign | ast.AnnAssign

_THOUSANDS = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(,\d{3})+(?![\w.]|,\d)")
_MANY = re.compile("list|tuple|sequence", re.IGNORECASE)


def assignments(source: str) -> dict[str, Assignment]:
    """The plain names that a cell assigns."""
    found: dict[str, Assignment] = {}
    for node in ast.parse(source).body:
        if isinstance(node, Assignment):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found |= {target.id: node for target in targets if isinstance(target, ast.Name)}
    return found


def line_starts(source: str) -> set[str]:
    """The names that a cell seems to set, even if it is not valid Python."""
    return set(re.findall(r"(?m)^(\w+) *[:=]", source))


def unknown_parameter(name: str, known: Iterable[str]) -> InputError:
    return InputError(f"{quoted(name)} is not a parameter. {suggest(name, known)}")


def read_cell(
    source: str, model: type[Checked], earlier: Collection[str] = ()
) -> dict[str, Assignment]:
    """What a parameters cell sets. `earlier` is what it is known to have set before an edit."""
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise _not_python(source, error) from None
    for statement in statements:
        _check_sets_a_value(statement, source)
    declared = assignments(source)
    for name, node in declared.items():
        _check_thousands(name, node, source, model)
    _check_names(declared, model, earlier)
    return declared


def _slip(what: str, fix: str) -> InputError:
    return InputError(f"In the parameters cell, {what}. {fix}.")


def _not_python(source: str, error: SyntaxError) -> InputError:
    lines = source.splitlines()
    line = lines[min(error.lineno or 1, len(lines)) - 1].split("  #")[0].strip()
    mended = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), line)
    fix = (
        f"Write `{mended}`"
        if mended != line
        else 'Write each line like `name = 8` or `name = "text"`'
    )
    return _slip(f"`{line}` is not valid Python", fix)


def _check_sets_a_value(node: ast.stmt, source: str) -> None:
    """Python takes `dice: 8` for a note of a type, and `dice == 8` for a question."""
    match node:
        case ast.AnnAssign(ast.Name(name), ast.Name("int" | "float" | "str" | "list"), None):
            value = "VALUE"
        case ast.AnnAssign(ast.Name(name), meant, None):
            value = ast.unparse(meant)
        case ast.AnnAssign(ast.Name(name), ast.Constant(int() | float()) as meant):
            value = ast.unparse(meant)
        case ast.Expr(ast.Compare(ast.Name(name), [ast.Eq()], [meant])):
            value = ast.unparse(meant)
        case _:
            return
    written = ast.get_source_segment(source, node)
    raise _slip(f"`{written}` does not set {name} as you meant", f"Write `{name} = {value}`")


def _check_thousands(name: str, node: Assignment, source: str, model: type[Checked]) -> None:
    """Python takes 1,000 for the two numbers 1 and 0, which only a list can have meant."""
    written = ast.get_source_segment(source, node.value or node) or ""
    if not _THOUSANDS.fullmatch(written):
        return
    if name in model.model_fields:
        may_be_a_list = bool(_MANY.search(str(model.model_fields[name].annotation)))
    elif isinstance(node, ast.AnnAssign):
        may_be_a_list = bool(_MANY.search(ast.unparse(node.annotation)))
    else:
        may_be_a_list = True
    if ",0" in written or not may_be_a_list:
        fix = f"Write `{name} = {written.replace(',', '')}`"
        raise _slip(f"Python reads {written} as several numbers", fix)


def _check_names(declared: Collection[str], model: type[Checked], earlier: Collection[str]) -> None:
    """A cell may add names of its own, but neither near misses nor stand-ins for the real ones."""
    fields = model.model_fields
    own = [name for name in declared if name not in fields]
    for name in own:
        if closest(name, fields, cutoff=0.75):
            raise unknown_parameter(name, fields)
    absent = [name for name in fields if name not in declared]
    needed = [name for name in absent if fields[name].is_required()]
    lost = needed or [name for name in absent if name in earlier]
    if lost and own:
        renamed = closest(lost[0], own, cutoff=0)
        raise _slip(
            f"nothing sets {lost[0]}, and `{renamed}` is not one of the notebook's parameters",
            f"Rename `{renamed}` to `{lost[0]}`, or add a line `{lost[0]} = VALUE`",
        )
    if needed:
        raise _slip(f"nothing sets {needed[0]}", f"Add a line `{needed[0]} = VALUE`")


def names_set(history: Sequence[str], model: type[Checked]) -> set[str]:
    """The parameters that a kernel's latest parameters cell, and any injected after it, have set.

    The kernel also remembers the values of lines that have since been spoilt or removed, so a name
    being defined proves nothing.
    """
    fields = set(model.model_fields)
    typed = {
        at: line_starts(source) & fields
        for at, source in enumerate(history)
        if not source.startswith(INJECTED)
    }
    most = max(map(len, typed.values()), default=0)
    versions = [at for at, names in typed.items() if names and 2 * len(names) >= most]
    latest, declared = 0, set()
    if versions:
        latest = versions[-1]
        earlier = {name for at in versions for name in typed[at]}
        declared = set(read_cell(history[latest], model, earlier))
    later = history[latest:]
    injected = {name for cell in later if cell.startswith(INJECTED) for name in line_starts(cell)}
    for name in sorted(injected - fields - declared):
        raise unknown_parameter(name, model.model_fields)
    return fields & (declared | injected)
