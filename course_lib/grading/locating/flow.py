"""Which statements of a listing feed which. Statements are known by their line numbers."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class FlowNode:
    """`reads` and `writes` hold "function.variable", and `parents` the loops and ifs around it."""

    node: ast.stmt
    reads: frozenset[str]
    writes: frozenset[str]
    parents: tuple[ast.stmt, ...]

    @property
    def own_nodes(self) -> list[ast.AST]:
        return [self.node, *_own_nodes(self.node)]

    def may_run_before(self, other: "FlowNode") -> bool:
        loops = {each for each in self.parents if isinstance(each, ast.For | ast.While)}
        is_elsewhere = self.parents[0] is not other.parents[0]
        is_earlier = self.node.lineno < other.node.lineno
        return is_earlier or is_elsewhere or bool(loops & {other.node, *other.parents})


class Flow:
    def __init__(self, tree: ast.Module) -> None:
        self.functions = {n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
        self._parameters: set[str] = set()
        found = (each for function in tree.body for each in self._within((function,), {}))
        self.statements = {each.node.lineno: each for each in found}
        self._writers = defaultdict(list)
        for number, statement in self.statements.items():
            for name in statement.writes:
                self._writers[name].append(number)

    def writers(self, variable: str) -> list[int]:
        return self._writers.get(variable, [])

    def callers(self, number: int) -> list[int]:
        """The statements that call the function in which this one stands."""
        results = {f"{getattr(p, 'name', '')}.return" for p in self.statements[number].parents}
        return [n for n, statement in self.statements.items() if results & statement.reads]

    def feeding(self, numbers: Iterable[int]) -> set[int]:
        """These statements, and all that they depend on: their backward slice."""
        found = [number for number in numbers if number in self.statements]
        for statement in map(self.statements.__getitem__, found):
            writers = {number for name in statement.reads for number in self.writers(name)}
            sources = {n for n in writers if self.statements[n].may_run_before(statement)}
            sources |= {parent.lineno for parent in statement.parents}
            found += sorted(sources.intersection(self.statements).difference(found))
        return set(found)

    def feeding_part(self, number: int, part: ast.AST) -> set[int]:
        """The statements that one expression of a statement depends on."""
        used = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        reads = self.statements[number].reads
        wanted = [r for r in reads if r.removesuffix(".return").rpartition(".")[2] in used]
        return self.feeding(n for name in wanted for n in self.writers(name))

    def unused(self) -> set[str]:
        """The variables and parameters that are never read."""
        read = {name for each in self.statements.values() for name in each.reads}
        unused = {*self._writers, *self._parameters} - read
        return {name for name in unused if not name.endswith(("._", ".return"))}

    def _within(self, parents: tuple[ast.stmt, ...], names: dict[str, str]) -> Iterator[FlowNode]:
        if isinstance(function := parents[-1], ast.FunctionDef):
            own = [n.arg for n in ast.walk(function.args) if isinstance(n, ast.arg)]
            self._parameters |= {f"{function.name}.{name}" for name in own}
            own += [name for node in _blocks(function) for name in _stored(node)]
            names = {**names, **{name: f"{function.name}.{name}" for name in [*own, "return"]}}
        for node in _children(parents[-1]):
            if not isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom | ast.Pass):
                yield self._statement(node, parents, names)
            yield from self._within((*parents, node), names)

    def _statement(
        self, node: ast.stmt, parents: tuple[ast.stmt, ...], names: dict[str, str]
    ) -> FlowNode:
        used = {n.id for n in _own_nodes(node) if isinstance(n, ast.Name) and _is_read(n, node)}
        reads = {names[name] for name in used & names.keys()}
        reads |= {f"{name}.return" for name in used & self.functions}
        writes = {names[name] for name in [*_stored(node), *_changed(node)] if name in names}
        return FlowNode(node, frozenset(reads), frozenset(writes), parents)


def _children(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        elif isinstance(child, ast.ExceptHandler | ast.match_case):
            yield from _children(child)


def _blocks(node: ast.stmt) -> Iterator[ast.stmt]:
    for child in _children(node):
        if not isinstance(child, ast.FunctionDef):
            yield from [child, *_blocks(child)]


def _own_nodes(node: ast.stmt) -> Iterator[ast.AST]:
    """The statement's expressions, without the statements inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr | ast.withitem):
            yield from ast.walk(child)


def _is_read(name: ast.Name, statement: ast.stmt) -> bool:
    return isinstance(name.ctx, ast.Load) or isinstance(statement, ast.AugAssign)


def _stored(node: ast.stmt) -> list[str]:
    targets = getattr(node, "targets", [getattr(node, "target", ast.Pass())])
    names = (n for target in targets for n in ast.walk(target) if isinstance(n, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _changed(node: ast.stmt) -> list[str]:
    """What it changes without binding: `a[i] = 0`, `a.append(0)`, `np.fill_diagonal(a, 0)`."""
    match node:
        case ast.Return():
            return ["return"]
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner), args=args)):
            changed = args[:1] if _base(owner) in ("np", "numpy", "rng") else [owner]
        case _:
            changed = [
                n
                for n in _own_nodes(node)
                if isinstance(n, ast.Subscript | ast.Attribute) and isinstance(n.ctx, ast.Store)
            ]
    return [*map(_base, changed)]


def _base(node: ast.AST) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return getattr(node, "id", "")
