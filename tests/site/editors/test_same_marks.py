"""An answer's verdict depends on nothing that ran before it, and holds on the oldest Python."""

import re

LESSON_1 = "book/anomaly/01_gaussian.html"
NAME = "estimate_gaussian"
IMPORTS = (
    "import asyncio, builtins, itertools, math, os, signal, sys, warnings\nimport numpy as np\n"
)
STATE = IMPORTS + (
    "import course_lib.anomaly\n"
    "print(np.mean([1]), np.sum([1]), np.linalg.solve([[3]], [1]), callable(np.random.seed))\n"
    "print(abs(-1), math.pi, np.geterr(), sys.getrecursionlimit(), len(warnings.filters))\n"
    "print(sys.modules['math'].e, course_lib.anomaly.f1_score.__name__, np.ndarray.__name__)\n"
    "print(os.getcwd(), os.listdir(), os.listdir('/tmp'), os.listdir('/'), len(np.ones(10**7)))"
)
SLIPS = [
    "np.mean = X.mean(axis=0)",
    "np.random.seed = 0",
    "del np.sum",
    "np.linalg.solve = np.asarray = None",
    "builtins.abs = 3",
    "math.pi = 3",
    "np.seterr(all='raise'); np.set_printoptions(precision=1)",
    "sys.setrecursionlimit(80)",
    "warnings.simplefilter('error')",
    "sys.modules['math'] = None",
    "signal.setitimer = None",
    "import course_lib.anomaly as a; a.f1_score = print",
    "open('numpy.py', 'w').close(); os.chdir('/tmp'); open('x', 'w').close()",
    "asyncio.get_event_loop().call_soon(print)",
    "np.fft.fft(X); np.polynomial.Polynomial([1])",
    "np.ones(2 * 10**8)",
]
TOO_NEW = {
    'f"{dict(a=1)["a"]}"': "other kind",
    "f\"{'\\n'.join('ab')}\"": "backslash",
    'f"{1 +\n    2}"': "line break",
    "type Table = np.ndarray": "the word type",
    "def same[T](x: T): return x": "square brackets",
    "try: pass\n    except TypeError, ValueError: pass": "round brackets",
    't"{X}"': "Use an f-string",
    "math.sumprod([1], [2])": "math.sumprod",
    "from itertools import batched as b": "itertools.batched",
    "import compression.zlib": "compression",
    "len(X).is_integer()": "int.is_integer",
    "'a'.replace('a', 'b', count=1)": "count=",
    "map(abs, [1], strict=True)": "strict=",
    "if False: np.matvec(X, X[0])": "numpy.matvec",
    "np.clip(X, min=0)": "min=",
    "np.reshape(X, shape=-1)": "shape=",
    "X.reshape(-1, copy=True)": "copy=",
}
OLD_ENOUGH = [
    "f\"{dict(a=1)['a']!r:>{3}}\\n\" f'''{\n1}{\"#\"}'''",
    "2.0.is_integer(), X.clip(min=0), X.sum().round(decimals=1), np.zeros(shape=2, dtype=int)",
    "X.std(axis=0, ddof=1, keepdims=True), np.add(X, 1, where=True, out=None), max([], default=0)",
    "def batched(strict): pass\n    batched(strict=True)",
]


def answer_with(line):
    return f"{IMPORTS}def {NAME}(X):\n    {line}\n    return np.mean(X, axis=0), X.var(axis=0)"


def test_no_run_affects_a_later_one(learner):
    page = learner(LESSON_1, has_data=False)
    editor = page.editor(NAME)
    state, workers = editor.write(STATE).run(), page.workers
    assert "Error" not in state
    for slip in SLIPS:
        assert "check itself" not in editor.write(answer_with(slip)).check(), slip
        editor.write(f"{answer_with(slip)}\n{NAME}(np.eye(2))").run()
        assert editor.write(STATE).run() == state, slip
    assert editor.write("import numpy as np\nnp.random.rand()").run() != editor.run()
    assert page.workers == workers, "these should not need a fresh start"

    editor.write("open('/elsewhere', 'w').close()").run()
    assert editor.write(STATE).run() == state
    assert "1 GB" in editor.write("kept = []\nwhile True: kept.append(bytes(10**8))").run()
    assert editor.write(STATE).run() == state
    assert editor.write(answer_with("pass")).check().startswith(f"{NAME}: correct")


def test_code_that_the_oldest_python_cannot_run_is_not_correct(learner, root):
    editor = learner(LESSON_1, has_data=False).editor(NAME)
    for line, advice in TOO_NEW.items():
        said = editor.write(answer_with(line)).check()
        assert (editor.status, "Python 3.11" in said, advice in said) == ("fail", True, True), said
        assert editor.marked_line in (4, 5)
    for line in OLD_ENOUGH:
        said = editor.write(answer_with(line)).check()
        assert editor.status == "pass", said

    editor.write("from numpy import *\n" + answer_with("pass")).check()
    assert editor.status == "pass"

    listed = (root / "course_lib/browser/newer_names.txt").read_text(encoding="utf-8")
    versions = re.search(r"in Python (\S+), NumPy (\S+),", listed).groups()
    code = "import sys, numpy\nprint('%d.%d' % sys.version_info[:2], numpy.__version__)"
    assert editor.write(code).run() == " ".join(versions), "run scripts/record_newer_names.py"
