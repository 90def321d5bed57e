"""Every small edit of a listing that could undo a slip. None depends on the exercise."""

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise

from course_lib.grading.locating.listing import Edit, Listing

SWAP, RESHAPE, RENAME, WRAP, ADD_TERM = range(1, 6)
"""The costs of edits, from a wrong operator to a term that was left out."""

_ARITHMETIC: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.MatMult: "@",
    ast.Pow: "**",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitXor: "^",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
_INSTEAD = {
    "+": "- *",
    "-": "+ /",
    "*": "/ + @ ** -",
    "/": "* - //",
    "@": "*",
    "**": "*",
    "//": "/",
    "%": "/ //",
    "^": "**",
    "&": "|",
    "|": "&",
}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_REDUCTIONS = "sum mean prod min max var std median argmin argmax any all norm cumsum argsort sort"
_OPTIONS = {
    "argsort": ["kind='stable'"],
    "sorted": ["reverse=True"],
    "sort": ["reverse=True"],
    "choice": ["replace=False"],
    "searchsorted": ["side='right'"],
    "cov": ["bias=True", "rowvar=False"],
    "var": ["ddof=0", "ddof=1"],
    "std": ["ddof=0", "ddof=1"],
}
_CONFUSED = [
    group.split()
    for group in (
        "sum mean prod min max",
        "mean median",
        "sum cumsum",
        "var std",
        "min max argmin argmax",
        "minimum maximum",
        "any all",
        "sort argsort",
        "log log2 log10 log1p exp",
        "sqrt square abs",
        "zeros ones eye",
        "zeros_like ones_like",
        "floor ceil round",
        "int round float",
        "dot outer multiply",
        "inv transpose",
        "det trace",
        "hstack vstack column_stack",
        "size ndim",
        "append extend",
        "sum count_nonzero",
        "sum count",
        "logical_and logical_or",
        "keys values items",
        "where flatnonzero",
        "identity ones",
    )
]
_WRAPPERS = (
    "{}.T",
    "{}[:, None]",
    "{} * 1.0",
    "np.atleast_2d({})",
    "-{}",
    "{} ** 2.0",
    "{} ** 0.5",
    "{} + 1",
    "{} - 1",
    "{} / 2",
    "{} * 2",
    "1 / {}",
    "abs({})",
    "sorted({})",
    "{}[::-1]",
    "{}[0]",
    "{}.sum()",
    "1 - {}",
    "{} == 1",
    "np.log({})",
    "np.exp({})",
    "np.diag({})",
    "np.linalg.inv({})",
)

_TERMS = ("{} * {}", "{} / {}", "{} + {}", "{} - {}", "{}[{}]")
_SIZES = ("len({})", "{}.shape[1]", "{}.sum()")

Change = tuple[int, str]


def edits_of(listing: Listing) -> list[Edit]:
    """The distinct edits, the likeliest first."""
    found: dict[tuple[int, int, str], Edit] = {}
    for function in listing.tree.body:
        names = _variables(function)
        for edit in [
            *_expression_edits(listing, function, names),
            *_block_edits(listing, function),
        ]:
            if listing.source[edit.start : edit.end].decode() not in (edit.text, edit.text[1:-1]):
                found.setdefault((edit.start, edit.end, edit.text), edit)
    return sorted(found.values(), key=lambda edit: (edit.cost, edit.start))


def _variables(function: ast.stmt) -> dict[str, int]:
    """Each local name, with the line on which it first gets a value."""
    names: dict[str, int] = {}
    for node in ast.walk(function):
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                names[name] = min(node.lineno, names.get(name, node.lineno))
    return names


def _expression_edits(
    listing: Listing, function: ast.stmt, names: dict[str, int]
) -> Iterator[Edit]:
    nodes = [node for part in getattr(function, "body", []) for node in ast.walk(part)]
    printed = {part for node in nodes if _is_print(node) for part in ast.walk(node)}
    nodes = [node for node in nodes if node not in printed]
    callees = {node.func for node in nodes if isinstance(node, ast.Call)}
    selections = [node for node in nodes if isinstance(node, ast.Subscript)]
    slices = [listing.text(each.slice) for each in selections if isinstance(each.slice, ast.Slice)]
    growing = _growing_lists(function)
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    unused = names.keys() - read - {"_"}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in unused:
            for name in names:
                yield Edit(SWAP, *listing.span(node), name, listing.origins[node])
        if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        known = [name for name, line in names.items() if line <= node.lineno]
        # NumPy takes very long to refuse a list that holds itself.
        known = [name for name in known if node.lineno not in growing.get(name, ())]
        changes = [*_Changes(listing, known).of(node)]
        if node in selections:
            changes += [(RENAME, listing.text(other)) for other in selections]
        if isinstance(node, ast.Name) and node.id in known:
            changes += [(WRAP, f"{node.id}[{text}]") for text in slices]
        if node not in callees and _is_value(node, names):
            text = f"({listing.text(node)})"
            changes += [(WRAP, wrapper.format(text)) for wrapper in _WRAPPERS]
            cost = ADD_TERM + isinstance(node, ast.Name)
            for template in _TERMS:
                changes += [(cost, template.format(text, name)) for name in known]
        if _is_size(node):
            changes += [(RENAME, size.format(name)) for size in _SIZES for name in known]
        for cost, text in changes:
            bracketed = text if isinstance(node, ast.Slice) else f"({text})"
            yield Edit(cost, *listing.span(node), bracketed, listing.origins[node])


def _growing_lists(function: ast.stmt) -> dict[str, range]:
    """The lines of the innermost loop that appends to each list."""
    return {
        node.value.id: range(loop.lineno + 1, (loop.end_lineno or 0) + 1)
        for loop in ast.walk(function)
        if isinstance(loop, ast.For | ast.While)
        for node in ast.walk(loop)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
        if node.attr == "append" and node.value.id != "np"
    }


def _is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def _is_size(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("len")) | ast.Subscript(ast.Attribute(attr="shape")):
            return True
    return isinstance(node, ast.Attribute) and node.attr == "size"


def _is_value(node: ast.expr, names: dict[str, int]) -> bool:
    if isinstance(node, ast.Name):
        return node.id in names
    return isinstance(node, ast.BinOp | ast.Call | ast.Subscript | ast.Compare | ast.UnaryOp)


class _Changes:
    """Other expressions that the learner may have meant."""

    def __init__(self, listing: Listing, names: Sequence[str]) -> None:
        self._listing, self._names = listing, names

    def of(self, node: ast.expr) -> Iterator[Change]:
        t = self._bracketed
        match node:
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                yield from self._of_arithmetic(node)
            case ast.Compare(left=left, comparators=[right]):
                yield from ((SWAP, f"{t(left)} {op} {t(right)}") for op in _COMPARISONS)
            case ast.Compare(comparators=[ast.BinOp(op=ast.BitAnd() | ast.BitOr()), _]):
                text = self._listing.text(node)
                yield SWAP, "(" + text.replace(" & ", ") & (").replace(" | ", ") | (") + ")"
            case ast.BoolOp(values=values):
                yield from ((SWAP, op.join(map(t, values))) for op in (" and ", " or ", "&", "|"))
                yield from ((RESHAPE, t(value)) for value in values)
            case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner, attr="T"):
                yield SWAP, t(inner)
            case ast.IfExp(body=first, orelse=second):
                yield from ((RESHAPE, t(branch)) for branch in (first, second))
            case ast.Attribute(value=inner, attr=name):
                yield from ((SWAP, f"{t(inner)}.{other}") for other in _confused_with(name))
            case ast.Constant(value=bool(value)):
                yield SWAP, str(not value)
            case ast.Constant(value=int(value) | float(value)):
                near = [value + 1, value - 1, 0, 1, 2, -value, 0.5, 1 - value]
                near += [value * 10, value / 10, 1 - (1 - value) / 10, 1 - (1 - value) * 10]
                yield from ((SWAP, repr(other)) for other in near)
                yield from ((SWAP, f"float({sign!r})") for sign in ("inf", "-inf"))
            case ast.Name(id=name):
                yield from (
                    (SWAP, other) for other in _confused_with(name) if name not in self._names
                )
                yield from ((RENAME, other) for other in self._names if name != "np")
            case ast.Call():
                yield from self._of_call(node)
            case ast.Subscript(value=inner):
                yield RESHAPE, t(inner)
                if isinstance(index := node.slice, ast.Tuple):
                    parts = ", ".join(map(self._listing.text, reversed(index.elts)))
                    yield SWAP, f"{t(inner)}[{parts}]"
                else:
                    yield RESHAPE, f"{t(inner)}[:, {self._listing.text(index)}]"
            case ast.Slice(lower=lower, upper=upper, step=None):
                yield SWAP, ":".join(t(end) if end else "" for end in (upper, lower))
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                brackets = "[{}]" if isinstance(node, ast.List) else "{}"
                yield from ((SWAP, brackets.format(each)) for each in self._swapped(parts))

    def _of_arithmetic(self, node: ast.BinOp) -> Iterator[Change]:
        t, op = self._bracketed, _ARITHMETIC[type(node.op)]
        left, right = t(node.left), t(node.right)
        for other in _INSTEAD[op].split():
            # A power of integers can take very long to work out.
            yield SWAP, f"{left} {other} " + (f"(1.0 * {right})" if other == "**" else right)
        yield from ((RESHAPE, text) for text in (left, right))
        if op not in "+*&|":
            yield SWAP, f"{right} {op} {left}"
        # Move the brackets.
        if isinstance(inner := node.left, ast.BinOp) and (first := _ARITHMETIC.get(type(inner.op))):
            yield SWAP, f"{t(inner.left)} {first} ({t(inner.right)} {op} {right})"
        if isinstance(inner := node.right, ast.BinOp) and (last := _ARITHMETIC.get(type(inner.op))):
            yield SWAP, f"({left} {op} {t(inner.left)}) {last} {t(inner.right)}"
        for side, template in (
            (node.left, f"{{}} {op} {right}"),
            (node.right, f"{left} {op} {{}}"),
        ):
            if isinstance(side, ast.Call) and side.args:
                yield RESHAPE, self._call(side, template.format(t(side.args[0])))
            if isinstance(side, ast.Call) and isinstance(method := side.func, ast.Attribute):
                yield RESHAPE, self._method(side, method, template.format(t(method.value)))

    def _of_call(self, node: ast.Call) -> Iterator[Change]:
        t, function = self._bracketed, self._listing.text(node.func)
        args = [self._listing.text(arg) for arg in node.args]
        keywords = {k.arg: f"{k.arg}={t(k.value)}" for k in node.keywords if k.arg}

        def call(args: Sequence[str], keywords: dict[str, str]) -> str:
            return f"{function}({', '.join([*args, *keywords.values()])})"

        yield from ((RESHAPE, t(arg)) for arg in node.args[:2])
        if isinstance(node.func, ast.Attribute):
            yield RESHAPE, t(node.func.value)
        inside = (getattr(each, "id", "") for each in ast.walk(node))
        yield from ((RENAME, name) for name in inside if name in self._names)
        yield from ((SWAP, call([each], keywords)) for each in self._swapped(node.args))
        for dropped in keywords:
            yield SWAP, call(args, {k: text for k, text in keywords.items() if k != dropped})
        if len(args) > 1:
            yield from ((RESHAPE, call(fewer, keywords)) for fewer in (args[1:], args[:-1]))
        if isinstance(node.func, ast.Name):
            yield from ((WRAP, call([*args, name], keywords)) for name in self._names)
        options = ["dtype=float"] if function.endswith(("_like", "array", "zeros", "full")) else []
        if function.rpartition(".")[2] in _REDUCTIONS.split():
            options += ["axis=0", "axis=1", "keepdims=True", "axis=1, keepdims=True"]
        options += _OPTIONS.get(function.rpartition(".")[2], [])
        if function == "enumerate" and args:
            yield SWAP, f"{t(node.args[0])}.items()"
        for option in options:
            yield SWAP, call(args, {**keywords, option.partition("=")[0]: option})
        # Take the last operation out of the call: f(a * b) becomes f(a) * b.
        match node.args:
            case [ast.BinOp(left=left, op=op, right=right), *_] if type(op) in _ARITHMETIC:
                sign = _ARITHMETIC[type(op)]
                yield RESHAPE, f"{self._call(node, t(left))} {sign} {t(right)}"
                yield RESHAPE, f"{t(left)} {sign} {self._call(node, t(right))}"
        if isinstance(method := node.func, ast.Attribute):
            match method.value:
                case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                    sign = _ARITHMETIC[type(op)]
                    yield RESHAPE, f"{self._method(node, method, t(left))} {sign} {t(right)}"

    def _method(self, node: ast.Call, method: ast.Attribute, owner: str) -> str:
        """The call of a method, on another value."""
        brackets = self._listing.source[self._listing.span(method)[1] : self._listing.span(node)[1]]
        return f"({owner}).{method.attr}{brackets.decode()}"

    def _call(self, node: ast.Call, first_argument: str) -> str:
        """The call, with another first argument."""
        (start, end), (inner_start, inner_end) = map(self._listing.span, (node, node.args[0]))
        before, after = self._listing.source[start:inner_start], self._listing.source[inner_end:end]
        return f"{before.decode()}({first_argument}){after.decode()}"

    def _swapped(self, parts: Sequence[ast.expr]) -> Iterator[str]:
        texts = [self._listing.text(part) for part in parts]
        for i in range(len(texts) - 1):
            yield ", ".join([*texts[:i], texts[i + 1], texts[i], *texts[i + 2 :]])

    def _bracketed(self, node: ast.expr) -> str:
        return f"({self._listing.text(node)})"


def _confused_with(name: str) -> list[str]:
    return [other for group in _CONFUSED if name in group for other in group if other != name]


def _block_edits(listing: Listing, function: ast.stmt) -> Iterator[Edit]:
    for parent in ast.walk(function):
        for block in (getattr(parent, "body", []), getattr(parent, "orelse", [])):
            if not isinstance(block, list):
                continue
            for node in block:
                for cost, text in _statement_changes(listing, node):
                    yield Edit(cost, *listing.span(node), text, listing.origins[node])
            yield from _moves(listing, block)


def _statement_changes(listing: Listing, node: ast.stmt) -> Iterator[Change]:
    yield RESHAPE, "pass"
    match node:
        case ast.AugAssign(target=target, op=op, value=value) if type(op) in _ARITHMETIC:
            name, sign, term = listing.text(target), _ARITHMETIC[type(op)], listing.text(value)
            yield from (
                (SWAP, f"{name} {other}= {term}") for other in ["", *_INSTEAD[sign].split()]
            )
            yield SWAP, f"{name} = {name} {sign} ({term})"
        case ast.Assign(targets=[target], value=value):
            name, term = listing.text(target), listing.text(value)
            yield from ((SWAP, f"{name} {sign}= {term}") for sign in "+*")
            yield WRAP, f"{name} = ({term}).copy()"
            if isinstance(value, ast.Call):
                yield RESHAPE, term
            if isinstance(target, ast.Tuple):
                yield SWAP, f"{', '.join(map(listing.text, reversed(target.elts)))} = {term}"
        case ast.Assign(targets=targets, value=value):
            # `a = b = []` makes one list with two names.
            yield SWAP, "; ".join(f"{listing.text(t)} = {listing.text(value)}" for t in targets)
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            yield SWAP, f"{listing.text(left)} = {listing.text(right)}"
        case ast.Expr(value=value) if not _is_print(value):
            # Its result is thrown away.
            used = {n.id: None for n in ast.walk(value) if isinstance(n, ast.Name)}
            yield from ((SWAP, f"{name} = {listing.text(value)}") for name in used)
        case ast.For(target=ast.Tuple(elts=[first, second]) as target):
            swapped = f"{listing.text(second)}, {listing.text(first)}"
            yield SWAP, listing.text(node).replace(listing.text(target), swapped, 1)
        case ast.Break() | ast.Continue():
            yield from ((SWAP, word) for word in ("break", "continue"))


def _moves(listing: Listing, block: Sequence[ast.stmt]) -> Iterator[Edit]:
    """Indent a line, unindent one, exchange it with its neighbour, or move it into a loop."""
    for node in block:
        last = getattr(node, "body", [None])[-1]
        if isinstance(last, ast.stmt) and last.lineno == last.end_lineno:
            start = listing.span(last)[0]
            yield Edit(SWAP, start - 4, start, "", listing.origins[last])
    for first, second in pairwise(block):
        start, end = listing.span(second)
        if hasattr(first, "body") and second.lineno == second.end_lineno:
            yield Edit(SWAP, start, start, "    ", listing.origins[second])
        if isinstance(second, ast.For | ast.While) and isinstance(first, ast.Assign):
            inside = listing.span(second.body[0])[0]
            text = f"{listing.text(first)}\n{' ' * second.body[0].col_offset}"
            yield Edit(RESHAPE, inside, inside, text, listing.origins[first])
        # Moving a line to before a loop only hides what the loop does.
        if not isinstance(first, ast.For | ast.While):
            text = f"{listing.text(second)}\n{' ' * first.col_offset}{listing.text(first)}"
            yield Edit(RESHAPE, listing.span(first)[0], end, text, listing.origins[first])
