"""Faults that one run shows for certain: an argument changed in place, a None, an unknown name."""

import ast
import inspect
import re

from course_lib.grading.execution.worker.variants import NONE, Run
from course_lib.grading.exercise import Exercise
from course_lib.grading.locating.flow import Flow
from course_lib.grading.locating.listing import Finding, Listing


def changed_argument(exercise: Exercise, listing: Listing, flow: Flow, run: Run) -> Finding | None:
    if not (run.is_modifying and run.changing_line in flow.statements):
        return None
    changing = listing.origin(run.changing_line)
    lists = _lists_of_arrays(exercise)
    for number in sorted(flow.feeding([run.changing_line])):
        match flow.statements[number].node:
            case ast.Assign(
                [ast.Name(name)],
                ast.Call(ast.Attribute(ast.Name(other), "copy"), [])
                | ast.Call(ast.Name("list"), [ast.Name(other)]),
            ) as node if other in lists:
                naming = listing.origins[node]
                sentence = (
                    f"`{name}` is a new list, but it holds the same arrays as `{other}`. So line "
                    f"{changing.number} changes the argument."
                )
                return Finding(sentence, [naming, changing])
    for variable in sorted(flow.statements[run.changing_line].writes):
        match flow.statements[flow.writers(variable)[0]].node:
            case ast.Assign([ast.Name(name)], ast.Name(other)) as node if (
                other in exercise.parameters
            ):
                naming = listing.origins[node]
                sentence = (
                    f"`{name} = {other}` makes no copy. Both names mean the same data, so line "
                    f"{changing.number} changes the argument."
                )
                return Finding(sentence, [naming, changing])
    return Finding("This is the line that changes the argument.", [changing])


def _lists_of_arrays(exercise: Exercise) -> set[str]:
    parameters = inspect.signature(exercise.reference).parameters.values()
    return {each.name for each in parameters if re.match(r"list\[.*ndarray", str(each.annotation))}


def end_without_return(
    exercise: Exercise, listing: Listing, flow: Flow, run: Run
) -> Finding | None:
    """The function has a `return`, but this run reached none."""
    returns = flow.writers(f"{exercise.name}.return")
    if run.kind != "returned" or run.value is not None or set(returns) & set(run.lines_run):
        return None
    function = [f for f in listing.tree.body if getattr(f, "name", "") == exercise.name][-1]
    own = [n for n, s in flow.statements.items() if s.parents[0] is function]
    sentence = "On this input, your function ends without reaching a `return`."
    return Finding(sentence, [listing.origin(max(own))])


def unknown_name(exercise: Exercise, listing: Listing, flow: Flow, run: Run) -> Finding | None:
    """Any other exception often comes from an earlier line than the one that raised it."""
    return Finding("", [listing.origin(run.last_line)]) if run.error == "NameError" else None


def source_of_none(exercise: Exercise, listing: Listing, flow: Flow, run: Run) -> Finding | None:
    """Follow a None back from the line that returned it or raised an exception."""
    if run.kind == "returned" and run.value is None:
        return _maker(f"{exercise.name}.return", listing, flow, run)
    if run.kind == "raised" and run.last_line in flow.statements:
        read = sorted(flow.statements[run.last_line].reads)
        found = (_maker(name, listing, flow, run) for name in read)
        return next(filter(None, found), None)
    return None


def _maker(variable: str, listing: Listing, flow: Flow, run: Run) -> Finding | None:
    functions = {n.name: n for n in ast.walk(listing.tree) if isinstance(n, ast.FunctionDef)}
    for _ in flow.statements:
        function, _, name = variable.partition(".")
        if run.variables.get(variable) != NONE:
            break
        if name == "return" and not flow.writers(variable):
            line = listing.origins[functions[function].body[-1]]
            return Finding(f"`{function}` ends here, and has no `return`.", [line])
        writers = [flow.statements[n] for n in flow.writers(variable) if n in run.lines_run]
        if not writers:
            break
        line = listing.origins[writers[-1].node]
        match getattr(writers[-1].node, "value", None):
            case ast.Name(other):
                variable = f"{function}.{other}"
            case ast.Call(ast.Name(other)) if other in functions:
                variable = f"{other}.return"
            case ast.Call(ast.Name("print")):
                return Finding("`print` shows a value on the screen, and gives None.", [line])
            case ast.Call(ast.Attribute(attr=method)) if method != "get":
                return Finding("The call on this line gives None.", [line])
            case _:
                break
    return None
