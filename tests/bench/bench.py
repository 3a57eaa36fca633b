"""Times dotxsi beside its yardsticks, and prints ratios. tests/bench/run builds it all first."""

import collections
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time

PROJECT = pathlib.Path(__file__).resolve().parents[2]
sys.path.insert(0, str(PROJECT / "tests" / "cli"))
from extreme_inputs import INPUTS as EXTREMES  # noqa: E402

BUILD = pathlib.Path(sys.argv[1])
DOTXSI = BUILD / "dotxsi"
WORK, EMPTY, SIMDJSON = (BUILD / "tests" / "bench" / f"bench_{name}"
                         for name in ("work", "empty", "simdjson"))
REAL = PROJECT.parent / "shared" / "real"
MIB = 1 << 20
RUNS = int(os.environ.get("RUNS", 7))
LARGE = [("6.0 mesh", "6.0", "mesh"), ("3.6 mesh", "3.6", "mesh"), ("1.1 mesh", "1.1", "mesh"),
         ("curves", "3.6", "curves"), ("small templates", "6.0", "blocks")]

Cost = collections.namedtuple("Cost", "cpu wall")


def once(command, kernel=None):
    environment = {"DOTXSI_KERNEL": kernel} if kernel else {}
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    arguments = [str(part) for part in command]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(arguments[0], arguments, environment,
                                               file_actions=quiet), 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1, 2):
        sys.exit(f"{arguments} failed")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def best(*command, kernel=None, runs=RUNS):
    return Cost(*map(min, zip(*(once(command, kernel) for _ in range(runs)))))


def output(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def peak(*command):
    """In bytes. GNU time starts it, as a child inherits the peak of a large parent."""
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True)
    return int(result.stderr.split()[-1]) * 1024


def table(title, *columns):
    print(f"\n{title}\n\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")


def row(*cells):
    print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell)
                            for cell in cells) + " |", flush=True)


def milliseconds(seconds):
    return f"{seconds * 1000:.{0 if seconds > 0.02 else 2}f}"


def generated(folder, version, content, size):
    path = folder / f"{version}-{content}-{size}.xsi"
    if not path.exists():
        output(DOTXSI, "generate", "--dotxsi-version", version, "--seed", "8", "--size", str(size),
               "--content", content, "-o", path)
    return path


def large_inputs(folder):
    return [(name, generated(folder, version, content, 80 * 10**6))
            for name, version, content in LARGE]


def as_json(folder, paths):
    copies = [folder / f"{number}.json" for number in range(len(paths))]
    for path, copy in zip(paths, copies):
        copy.write_bytes(output(WORK, "json", path))
    return copies


def kernels():
    sample = PROJECT / "tests" / "cases" / "clean-1.1.xsi"
    return [name for name in ("avx512", "avx2", "portable")
            if subprocess.run([DOTXSI, "validate", "-q", sample], capture_output=True,
                              env={"DOTXSI_KERNEL": name}).returncode == 0]


def against_simdjson(folder, name, paths, available):
    yardstick = best(SIMDJSON, *as_json(folder, paths)).cpu
    ours = [best(DOTXSI, "validate", "--jobs", 1, *paths, kernel=kernel).cpu
            for kernel in available]
    one = len(paths) == 1
    row(name, round(sum(path.stat().st_size for path in paths) / 1e6), milliseconds(yardstick),
        milliseconds(ours[0]), *(yardstick / cost for cost in ours),
        yardstick / best(WORK, "load", *paths).cpu if one else "",
        best(WORK, "strtod", *paths, runs=2).cpu / ours[0] if one else "")


def validate(folder):
    available = kernels()
    table("Speed of `validate --jobs 1` and of a full load, as multiples of simdjson's", "Input",
          "MB", "simdjson, ms", "validate, ms", *available, "Full load", "validate over strtod")
    for name, path in large_inputs(folder):
        against_simdjson(folder, name, [path], available)
    real = sorted(path for path in REAL.glob("*/*") if path.suffix.lower() == ".xsi")
    for name, old in [("real 1.1 files", True), ("real 3.0+ files", False)] if real else []:
        against_simdjson(folder, name,
                         [path for path in real if (path.parent.name == "1.1") == old],
                         available)


def memory(folder):
    table("Peak memory beyond the mapped input, as a share of the file's size", "Input",
          "validate", "Full load")
    for name, path in large_inputs(folder):
        size = path.stat().st_size
        row(name, peak(DOTXSI, "validate", path) / size - 1, peak(WORK, "load", path) / size - 1)


def writing(folder):
    table("Writing and mending", "Input", "dump, times printf's speed",
          "format, times printf's speed", "convert, in full loads", "fix, in full loads",
          "Scene, in full loads")
    scenes = [(f"{version} scene", generated(folder, version, "scene", 50 * 10**6))
              for version in ("1.1", "3.6")]
    for name, path in large_inputs(folder) + scenes:
        printf = min(float(output(WORK, "printf", path)) for _ in range(2))
        load = best(WORK, "load", path).cpu
        row(name, *(printf / best(DOTXSI, command, path, runs=3).cpu
                    for command in ("dump", "format")),
            *(best(DOTXSI, command, path, "-o", os.devnull, runs=3).cpu / load
              for command in ("convert", "fix")), best(WORK, "scene", path).cpu / load)


def small(folder):
    table("Small things", "Work", "Ratio")
    path = generated(folder, "3.6", "scene", 10**4)
    row("Start to finish on 10 KB, over an empty C program",
        best(DOTXSI, "validate", path, runs=300).wall / best(EMPTY, runs=300).wall)
    batch = folder / "batch"
    batch.mkdir()
    for seed in range(400):
        output(DOTXSI, "generate", "--dotxsi-version", "1.1", "--seed", str(seed), "--size", "300K",
               "-o", batch / f"{seed}.xsi")
    row("A folder of 400 files on 2 threads, over 1 thread",
        best(DOTXSI, "validate", "--jobs", 1, batch, runs=3 * RUNS).wall
        / best(DOTXSI, "validate", "--jobs", 2, batch, runs=3 * RUNS).wall)
    plain, ours = map(min, zip(*(map(float, output(WORK, "sample").split()) for _ in range(RUNS))))
    row("Sampling a cubic curve, over search and bisection", plain / ours)


REAL_NUMBER = re.compile(rb"-?\d+\.\d+")
SPELLINGS = {
    "as generated": lambda text: text,
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "deep indentation": lambda text: text.replace(b"\n", b"\n" + b" " * 60),
    "one value a line": lambda text: text.replace(b",", b",\n"),
    "exponents": lambda text: REAL_NUMBER.sub(lambda real: b"%.6e" % float(real[0]), text),
    "17 digits": lambda text: REAL_NUMBER.sub(lambda real: b"%.17g" % (float(real[0]) * 1.0000001),
                                              text),
}


def spellings(folder):
    table("Other spellings of one 10 MB mesh", "Spelling", "validate, times simdjson's speed",
          "dump, times printf's speed", "format, times printf's speed")
    text = generated(folder, "6.0", "mesh", 10**7).read_bytes()
    path = folder / "spelling.xsi"
    for name, respell in SPELLINGS.items():
        path.write_bytes(respell(text))
        printf = min(float(output(WORK, "printf", path)) for _ in range(2))
        row(name, best(SIMDJSON, *as_json(folder, [path])).cpu / best(DOTXSI, "validate", path).cpu,
            *(printf / best(DOTXSI, command, path).cpu for command in ("dump", "format")))


def extremes(folder):
    table("Extreme inputs, and their growth from a tenth of the size", "Input", "MB",
          "validate, ms", "Growth in time", "Peak, MiB", "Growth in memory", "fix, ms")
    for name, (make, size, _, _) in EXTREMES.items():
        costs = []
        path = folder / "extreme.xsi"
        for scale in max(size // 10, 1), size:
            path.write_bytes(make(scale))
            costs.append((best(DOTXSI, "validate", path, runs=3).cpu,
                          peak(DOTXSI, "validate", path)))
        (short, little), (long, much) = costs
        row(name, round(path.stat().st_size / 1e6), milliseconds(long), f"{long / short:.1f}",
            much // MIB, f"{much / little:.1f}",
            milliseconds(best(DOTXSI, "fix", "--dry-run", path, runs=1).cpu))


SECTIONS = {section.__name__: section
            for section in (validate, memory, writing, small, spellings, extremes)}

if __name__ == "__main__":
    if not set(sys.argv[2:]) <= set(SECTIONS):
        sys.exit("The sections are: " + " ".join(SECTIONS))
    with tempfile.TemporaryDirectory() as scratch:
        for section in sys.argv[2:] or SECTIONS:
            SECTIONS[section](pathlib.Path(scratch))
