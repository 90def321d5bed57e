"""The flags of `course anomalies` on real series and on noise, and a file for timing it."""

import io
import json
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from harness import print_table

from course_lib.datasets import NAB_FILES
from course_lib.datasets.download import RemoteFile, fetch
from course_lib.reports import anomalies
from course_lib.reports.tables import read_table

_MEASUREMENTS = ["load", "latency", "memory", "disk", "traffic", "queue", "power", "heat"]
_QUIET_ROWS = 12
_MORE_SERIES = """
230b68ccca20f59d562afd5d24ad52939c9b784386bed0054018358bf9120581 ambient_temperature_system_failure
d768419037c9db269343822957314f57ee21a7d9a4d41df2add0d1ba45ba84de ec2_cpu_utilization_825cc2
749a15c2e1a4543c21fee9cbf3338cd8a7ed5f5f8a1308b9b099b06c2c66e66b ec2_cpu_utilization_ac20cd
d936cea74682ed43ac96b778352d7de294c0b0c168f4a7e6817162346cdb28c1 ec2_cpu_utilization_c6585a
ce3d6c6a652ed7c31a6dd3727a36e128fcac6fb2381c63267ad0fbc02eccd9df ec2_disk_write_bytes_1ef3de
39104b08f2e0a673b5137eb7681897fcadf0955fedf565740a6a94edc63a81a4 ec2_network_in_257a54
86a0abe9d58e376858d2fd4f4a438f1997e24c64a09e5af03accd4e1b372ac47 grok_asg_anomaly
d5df979ef85928769a016cd0f935919d8c2a113926e21e1eb3a5001d688760e2 rds_cpu_utilization_cc0c53
15ba994384730cb5a2e6818f17ded1430b40d92eb7a08e5b1a48a445c8c350f6 speed_7578
"""
_NOISE = {
    "Normal": lambda rng, shape: rng.normal(size=shape),
    "Poisson, mean 3": lambda rng, shape: rng.poisson(3, shape),
    "Exponential": lambda rng, shape: rng.exponential(size=shape),
    "Lognormal": lambda rng, shape: rng.lognormal(size=shape),
    "Student's t, 3 degrees": lambda rng, shape: rng.standard_t(3, shape),
}
_SHAPES = [(50, 2), (300, 5), (3000, 1)]
_SEEDS = 20


def write_sample(path: Path, n_rows: int) -> None:
    """An id, a time, a name and eight correlated measurements, with some faults and gaps."""
    rng = np.random.default_rng(0)
    values = 100 + 10 * rng.normal(size=(n_rows, 1)) + rng.normal(0, 4, (n_rows, 8))
    faulty = np.flatnonzero(rng.random(n_rows) < 0.005)
    values[faulty, rng.integers(8, size=len(faulty))] += 60
    columns = {
        "id": np.arange(1, n_rows + 1),
        "timestamp": np.datetime64("2024-01-01T00:00:00") + np.arange(n_rows).astype("m8[s]"),
        "host": pa.array([f"web-{n}" for n in range(50)]).take(rng.integers(50, size=n_rows)),
    }
    for name, column in zip(_MEASUREMENTS, values.T, strict=True):
        columns[name] = pa.array(column.round(2), mask=rng.random(n_rows) < 0.002)
    pyarrow.csv.write_csv(pa.table(columns), path)


def flags(path: Path) -> np.ndarray:
    options = anomalies.Options()
    result = anomalies.report(anomalies.read(read_table(path), options), options)
    return pd.read_csv(io.BytesIO(result.files["anomalies.csv"]))["flagged"].to_numpy(bool)


def found_and_false(flagged: np.ndarray, windows: list[np.ndarray]) -> list[int]:
    """The windows that hold a flag, and the episodes that touch no window."""
    rows = np.flatnonzero(flagged)
    episodes = np.split(rows, np.flatnonzero(np.diff(rows) > _QUIET_ROWS) + 1) if len(rows) else []
    n_false = sum(not any(window[episode].any() for window in windows) for episode in episodes)
    return [sum(flagged[window].any() for window in windows), n_false]


def real_series() -> None:
    *files, labels_file = NAB_FILES
    labels = json.loads(fetch(labels_file).read_bytes())
    places = {Path(place).name: place for place in labels}
    repository = labels_file.addresses[0].rsplit("/", 2)[0]
    for checksum, stem in map(str.split, _MORE_SERIES.strip().splitlines()):
        address = f"{repository}/data/{places[f'{stem}.csv']}"
        files.append(RemoteFile(f"nab-more/{stem}.csv", checksum, (address,)))
    counts = {}
    for path in map(fetch, files):
        times, values = (column for _, column in pd.read_csv(path, parse_dates=[0]).items())
        windows = [times.between(*ends).to_numpy() for ends in labels[places[path.name]]]
        three_sigma = (np.abs(values - values.mean()) > 3 * values.std()).to_numpy()
        ours, theirs = (found_and_false(rule, windows) for rule in (flags(path), three_sigma))
        counts[path.stem] = [len(windows), *ours, *theirs]
    counts["**All**"] = np.sum(list(counts.values()), axis=0)
    header = ["Series", "Windows", "Found", "False", "Three-sigma: found", "Three-sigma: false"]
    print_table("NAB", header, [[name, *line] for name, line in counts.items()])


def noise() -> None:
    def has_flag(values: np.ndarray) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "noise.csv")
            pd.DataFrame(values).add_prefix("reading ").to_csv(path, index=False)
            return bool(flags(path).any())

    def count(draw, shape) -> int:
        return sum(has_flag(draw(np.random.default_rng(seed), shape)) for seed in range(_SEEDS))

    rows = [[name, *(count(draw, shape) for shape in _SHAPES)] for name, draw in _NOISE.items()]
    header = ["Noise", *(f"{m:,} × {n}" for m, n in _SHAPES)]
    print_table(f"Files with any flag, of {_SEEDS}", header, rows)


if __name__ == "__main__":
    real_series()
    noise()
