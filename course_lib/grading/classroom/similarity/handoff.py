"""Recognise an answer that hands the whole exercise to scikit-learn or SciPy.

The rule: follow the returned value back to where it came from (its backward slice). The exercise
is handed off if a library is on the way, and all else on the way only converts or moves values.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import numpy as np

from course_lib.grading.classroom.similarity.namespace import Binding, Namespace, imported_names
from course_lib.grading.submission.source import SourceFile

LIBRARIES = ("scipy", "sklearn")
_MAX_STEPS = 1_000
_MAX_LIBRARY_CALLS = 2
"""One for each of a pair of results. To put more together is the student's own work."""
_CONVERSIONS = frozenset(
    """
    bool bool_ dict float float32 float64 int int32 int64 intp list str tuple
    array asanyarray asarray ascontiguousarray asfarray astype copy deepcopy item nan_to_num tolist
    DataFrame Series atleast_1d atleast_2d diag diagonal expand_dims flatten flip ravel reshape
    squeeze transpose column_stack concatenate hstack stack vstack append fromiter
    empty empty_like full full_like ones ones_like zeros zeros_like
    abs exp log round sqrt square isinstance isnan len ndim shape size
    enumerate map range reversed zip apply_along_axis partial vectorize getattr
    default_rng RandomState __import__ import_module
    """.split()  # noqa: SIM905
)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


@dataclass(eq=False)
class _Scope:
    """For each local name, the code that its value may come from, or the dotted name imported."""

    file: SourceFile
    parent: "_Scope | None" = None
    sources: dict[str, list[ast.AST]] = field(default_factory=lambda: defaultdict(list))
    imports: dict[str, str] = field(default_factory=dict)
    results: list[ast.AST] = field(default_factory=list)

    def read(self, statements: list[ast.stmt]) -> "_Scope":
        pending: list[tuple[ast.AST, bool]] = [(s, False) for s in _reachable(statements)]
        for node, in_loop in pending:
            self._note(node, in_loop)
            if not isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
                in_loop = in_loop or isinstance(node, ast.For | ast.While)
                pending += [(child, in_loop) for child in ast.iter_child_nodes(node)]
        return self

    def _note(self, node: ast.AST, in_loop: bool) -> None:
        self.imports.update(imported_names(node))
        match node:
            case ast.Return(value=ast.expr() as value):
                self.results.append(value)
            # A test in a loop is part of a search. Outside one, it only guards a special case.
            case ast.If(test=test) | ast.While(test=test) if in_loop or type(node) is ast.While:
                self.results.append(test)
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._assign(target, value)
            case ast.AugAssign(target=target, op=op, value=value):
                self._assign(target, ast.BinOp(target, op, value))
            case (
                ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.NamedExpr(target=target, value=value)
                | ast.For(target=target, iter=value)
                | ast.comprehension(target=target, iter=value)
            ):
                self._assign(target, value)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name() as target)) as call):
                self.sources[f"{target.id}."].append(call)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                self.sources[name].append(node)

    def _assign(self, target: ast.expr, value: ast.AST) -> None:
        targets = [target]
        for each in targets:
            match each:
                case ast.Name(id=name):
                    self.sources[name].append(value)
                case ast.Tuple(elts=parts) | ast.List(elts=parts):
                    targets += parts
                case (
                    ast.Subscript(value=base) | ast.Attribute(value=base) | ast.Starred(value=base)
                ):
                    targets.append(base)


def _reachable(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        yield statement
        if isinstance(statement, ast.Return):
            return


class _OwnWorkError(Exception):
    """The student's code does a step of the computation itself."""


def library_calls(
    namespace: Namespace, answer: Binding, name: str, given: Collection[str]
) -> list[str]:
    """The library's functions that do all the work of exercise `name`, or none.

    To call one of `given`, the course's other functions, is a step of the student's own.
    """
    try:
        return _Slice(namespace, given).follow(answer, name)
    except (_OwnWorkError, RecursionError):
        return []


def star_imported(namespace: Namespace, name: str) -> list[str]:
    """Where a function that works, but that no file defines, may have come from."""
    modules = [module for file in namespace.files for module in namespace.star_imports(file)]
    return [f"{module}.{name}" for module in modules if module.startswith(LIBRARIES)][-1:]


class _Slice:
    def __init__(self, namespace: Namespace, given: Collection[str]) -> None:
        self._namespace = namespace
        self._given = given
        self._scopes: dict[Binding, _Scope] = {}
        self._seen: set[tuple[ast.AST, _Scope, str, bool]] = set()
        self._found: set[str] = set()

    def follow(self, answer: Binding, name: str) -> list[str]:
        self._name(name, self._scope_of(answer), "", called=True)
        return sorted(self._found) if len(self._found) <= _MAX_LIBRARY_CALLS else []

    def _scope_of(self, binding: Binding) -> _Scope:
        if binding not in self._scopes:
            self._scopes[binding] = _Scope(binding.file).read([binding.node])
        return self._scopes[binding]

    def _visit(self, node: ast.AST, scope: _Scope, path: str = "", called: bool = False) -> None:
        """Follow `node`, of which the attributes in `path` are taken and then perhaps called."""
        if (node, scope, path, called) in self._seen:
            return
        self._seen.add((node, scope, path, called))
        if len(self._seen) > _MAX_STEPS or _combines_values(node):
            raise _OwnWorkError
        match node:
            case ast.Name(id=name):
                self._name(name, scope, path, called)
            case ast.Attribute(attr="shape" | "size" | "ndim" | "dtype") if not called:
                pass
            case ast.Attribute(value=value, attr=name):
                if called and not path and hasattr(np.ndarray, name) and name not in _CONVERSIONS:
                    raise _OwnWorkError
                # A value that comes from itself, as in `X = X.T`, would lengthen the path for ever.
                self._visit(value, scope, path if name in path else f".{name}{path}", called)
            case ast.Call(
                func=ast.Name(id="__import__" | "import_module")
                | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(module)), *_],
            ):
                self._imported(module + path, called)
            case ast.Call(func=function, args=arguments, keywords=keywords):
                self._visit(function, scope, called=True)
                for argument in [*arguments, *keywords]:
                    self._visit(argument, scope)
            case ast.IfExp(body=body, orelse=otherwise):
                self._visit(body, scope, path, called)
                self._visit(otherwise, scope, path, called)
            case ast.FunctionDef(body=body, args=parameters):
                inner = _Scope(scope.file, scope).read(body)
                for parameter in ast.walk(parameters):
                    if isinstance(parameter, ast.arg):
                        inner.sources.setdefault(parameter.arg, [])
                for result in inner.results:
                    self._visit(result, inner)
            case ast.ClassDef(body=body):
                for part in body:
                    self._visit(part, scope)
            case _:
                for child in ast.iter_child_nodes(node):
                    self._visit(child, scope)

    def _name(self, name: str, start: _Scope, path: str, called: bool) -> None:
        scope: _Scope | None = start
        while scope and name not in scope.sources and name not in scope.imports:
            scope = scope.parent
        if scope is None:
            binding = self._namespace.binding(start.file, name)
            scope = self._scope_of(binding) if binding else None
        if scope and name in scope.imports:
            self._imported(scope.imports[name] + path, called)
        elif name in self._given and called and not (scope and scope.parent):
            raise _OwnWorkError
        elif scope:
            for source in scope.sources.get(name, []):
                self._visit(source, scope, path, called)
            for change in scope.sources.get(f"{name}.", []):
                self._visit(change, scope)
        elif called:
            self._imported(self._origin(name, start.file) + path, called)

    def _origin(self, name: str, file: SourceFile) -> str:
        """The dotted name of what the file does not define: a built-in, or from `import *`."""
        if hasattr(builtins, name) or hasattr(np, name) or name == "np":
            return name
        stars = self._namespace.star_imports(file)
        ours = [
            m for m in stars if m.startswith(LIBRARIES) or self._namespace.locate(f"{m}.{name}")
        ]
        return f"{ours[-1]}.{name}" if ours else name

    def _imported(self, dotted_name: str, called: bool) -> None:
        parts = dotted_name.split(".")
        if parts[0] in LIBRARIES:
            self._found.add(dotted_name)
        elif binding := self._namespace.locate(dotted_name):
            path = "".join(f".{part}" for part in parts[2:])
            self._name(parts[1], self._scope_of(binding), path, called)
        elif called and parts[-1] not in _CONVERSIONS:
            raise _OwnWorkError


def _combines_values(node: ast.AST) -> bool:
    """Whether it computes with two values. With one, as in `y == 1`, it is only a conversion."""
    match node:
        case ast.BinOp(op=ast.MatMult()):
            return True
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right, *_]):
            return not (_is_constant(left) or _is_constant(right))
    return False


def _is_constant(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr="ones" | "ones_like")):
            return True
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))
