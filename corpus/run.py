#!/usr/bin/env python3
"""Runs the dotXSI conformance corpus against a reader. README.md gives the protocol."""

from __future__ import annotations

import argparse
import collections
import contextlib
import fnmatch
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, TimeoutError as TimedOut
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Sequence
from xml.etree import ElementTree

LEVELS = ["syntax", "layout", "rules", "curves"]
OUTCOMES = ["passed", "failed", "expected failures"]
PASSED, FAILED, EXPECTED_FAILURE = OUTCOMES
MOST_DIFFERENCES = 5
BATCH = 100  # of paths; a Windows command line holds 32,767 characters

Json = Any


@dataclass
class Case:
    name: str  # such as valid/numbers/leading-plus
    path: Path
    expected: dict[str, Json]

    @property
    def topic(self) -> str:
        return self.path.parent.name

    @property
    def frames(self) -> list[str]:
        return [repr(frame) for frame in self.expected.get("curves", {}).get("frames", [])]


@dataclass
class Result:
    case: Case
    outcome: str
    reasons: list[str]


class NoAnswer(Exception):
    """The reader crashed, hung or broke the protocol."""


def load_cases(root: Path) -> list[Case]:
    cases = []
    for index in sorted(root.glob("*valid/*/expected.jsonl")):
        for line in index.read_bytes().splitlines():
            expected = json.loads(line)
            name = f"{index.parent.relative_to(root).as_posix()}/{expected['case']}"
            cases.append(Case(name, root / f"{name}.xsi", expected))
    return cases


# Asking a reader


class Reader:
    """A command that follows the protocol."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self.command = list(command)
        self.timeout = timeout

    def prepare(self, cases: Sequence[Case]) -> None:
        """Does whatever is quicker for many cases at once."""

    def answer(self, case: Case) -> dict[str, Json]:
        status, output, errors = self.call([str(case.path), *case.frames])
        answer = parse_object(output, status, errors)
        if status != int("error" in answer):
            raise NoAnswer(f"exit status {status} {'with' if 'error' in answer else 'without'} "
                           'an "error"')
        return answer

    def ask_in_batches(self, arguments: Sequence[str], cases: Sequence[Case],
                       statuses: Sequence[int]) -> dict[str, dict[str, Json]]:
        """Gives the command many paths at once, and takes a line of output for each."""
        answers = {}
        for start in range(0, len(cases), BATCH):
            batch = cases[start:start + BATCH]
            try:
                status, output, errors = self.call([*arguments, *(str(c.path) for c in batch)])
                lines = output.splitlines()
                if status not in statuses or len(lines) != len(batch):
                    raise NoAnswer(f"exit status {status}, {len(lines)} of {len(batch)} lines")
                answers.update({case.name: parse_object(line, status, errors)
                                for case, line in zip(batch, lines)})
            except NoAnswer as fault:
                # Its cases stay unanswered and are tried alone, so that the right one is blamed.
                print(f"run.py: a batch failed, so its cases run alone: {printable(str(fault))}",
                      file=sys.stderr)
        return answers

    def call(self, arguments: Sequence[str]) -> tuple[int, bytes, bytes]:
        # Files, since a pipe stays open for as long as any descendant lives, such as Wine's server.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            process = subprocess.Popen([*self.command, *arguments], stdin=subprocess.DEVNULL,
                                       stdout=output, stderr=errors, start_new_session=True)
            # The time-out of wait() polls, which costs more than a small case does.
            with ThreadPoolExecutor(1) as waiter:
                try:
                    status = waiter.submit(process.wait).result(self.timeout)
                except TimedOut:
                    stop(process)
                    raise NoAnswer(f"no answer in {self.timeout:g} s") from None
            output.seek(0)
            errors.seek(0)
            return status, output.read(), errors.read()


def stop(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def parse_object(output: bytes, status: int, errors: bytes) -> dict[str, Json]:
    try:
        answer = json.loads(output.decode())
    except (ValueError, RecursionError) as fault:
        last_words = errors.decode(errors="replace").strip().splitlines()[-3:]
        what = f"its output is not JSON ({fault})" if output.strip() else "no output"
        raise NoAnswer("\n".join([f"exit status {status}, and {what}", *last_words])) from None
    if not isinstance(answer, dict):
        raise NoAnswer("its output is not a JSON object")
    return answer


class BatchReader(Reader):
    """A command that also takes --batch FILE..., which saves starting it for each case."""

    def prepare(self, cases: Sequence[Case]) -> None:
        self.answers = self.ask_in_batches(["--batch"], [c for c in cases if not c.frames], (0,))

    def answer(self, case: Case) -> dict[str, Json]:
        return self.answers[case.name] if case.name in self.answers else super().answer(case)


class Dotxsi(Reader):
    """The dotxsi program, whose subcommands each give a part of an answer."""

    def prepare(self, cases: Sequence[Case]) -> None:
        self.reports = self.ask_in_batches(["validate", "--json"], cases, (0, 1, 2))

    def ask(self, *arguments: str, statuses: Sequence[int] = (0,)) -> dict[str, Json]:
        status, output, errors = self.call(arguments)
        return parse_object(output if status in statuses else b"", status, errors)

    def answer(self, case: Case) -> dict[str, Json]:
        path = str(case.path)
        report = self.reports.get(case.name) or self.ask("validate", "--json", path,
                                                         statuses=(0, 1, 2))
        errors = [d for d in report["diagnostics"] if d["severity"] == "error"]
        if len(errors) > 1:
            raise NoAnswer("more than one error: " + describe(errors))
        if report["verdict"] != "valid":
            return {"error": errors[0] if errors else {},
                    "unsupported": report["verdict"] == "unsupported"}
        answer = self.ask("dump", path) if case.expected.get("dump") else {}
        answer["warnings"] = [d for d in report["diagnostics"] if d["severity"] == "warning"]
        if case.frames:
            answer["curves"] = self.sample(case)
        return answer

    def sample(self, case: Case) -> list[list[float]]:
        status, output, errors = self.call(["curve", "--at=" + ",".join(case.frames),
                                            str(case.path)])
        if status:
            raise NoAnswer(f"exit status {status} from curve: {errors.decode(errors='replace')}")
        values = [float(row.rpartition(b",")[2]) for row in output.splitlines()[1:]]
        width = len(case.frames)
        return [values[start:start + width] for start in range(0, len(values), width)]


# Judging an answer


def is_number(value: Json) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def brief(value: Json) -> str:
    text = json.dumps(value)
    return text if len(text) <= 70 else text[:67] + "..."


def differences(place: str, expected: Json, got: Json, tolerance: float = 0) -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(got, dict):
        if expected.get("type") and "children" in expected:
            place += f"({expected['type']} {expected['name']}".rstrip() + ")"
        for key, value in expected.items():
            inner = f"{place}.{key}".lstrip(".")
            if key in got:
                yield from differences(inner, value, got[key], tolerance)
            else:
                yield f"{inner}: missing; expected {brief(value)}"
        for key in sorted(got.keys() - expected.keys()):
            yield f"{place}.{key}: not expected"
    elif isinstance(expected, list) and isinstance(got, list):
        if len(expected) != len(got):
            yield f"{place}: expected {len(expected)} items, got {len(got)}"
        for index, (left, right) in enumerate(zip(expected, got)):
            yield from differences(f"{place}[{index}]", left, right, tolerance)
    elif not same_value(expected, got, tolerance):
        yield f"{place}: expected {brief(expected)}, got {brief(got)}"


def same_value(expected: Json, got: Json, tolerance: float) -> bool:
    if not is_number(expected):
        return bool(expected == got)
    # Every number stands for a double, even when it is spelled as an integer.
    return (is_number(got) and abs(got) <= sys.float_info.max
            and abs(float(expected) - float(got)) <= tolerance)


def leaves(value: Json) -> list[Json]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def flatten(templates: Json) -> Json:
    """The tree with each block's values in one list, as a reader without templates has them."""
    if not isinstance(templates, list) or not all(isinstance(t, dict) for t in templates):
        return templates
    return [{**template, "members": {"values": leaves(template.get("members"))},
             "children": flatten(template.get("children"))} for template in templates]


def describe(diagnostics: Json) -> str:
    """Codes and lines, in a form that does not depend on their order."""
    if not isinstance(diagnostics, list) or not all(isinstance(d, dict) for d in diagnostics):
        return brief(diagnostics)
    places = sorted(f"{d.get('code')} at line {d.get('line')}" for d in diagnostics)
    return ", ".join(places) or "none"


def judge_rejection(expected: Json, answer: Json, diagnostics: bool) -> Iterator[str]:
    wanted = describe([expected["error"]])
    if "error" not in answer:
        yield f"accepted; expected {wanted}"
    elif diagnostics and describe([answer["error"]]) != wanted:
        yield f"error: expected {wanted}, got {describe([answer['error']])}"
    elif diagnostics and answer.get("unsupported", False) != expected.get("unsupported", False):
        yield f"unsupported: expected {brief(expected.get('unsupported', False))}"


def judge_acceptance(expected: Json, answer: Json, level: str, diagnostics: bool) -> Iterator[str]:
    if "error" in answer:
        error = answer["error"]
        message = error.get("message") if isinstance(error, dict) else None
        yield f"rejected: {describe([error])}" + (f": {message}" if message else "")
        return
    for key, wanted in (expected["dump"] or {}).items():
        got = answer.get(key)
        if key == "templates" and level == "syntax":
            wanted, got = flatten(wanted), flatten(got)
        yield from differences(key, wanted, got)
    if diagnostics and LEVELS.index(level) >= LEVELS.index("rules"):
        wanted, got = describe(expected["warnings"]), describe(answer.get("warnings", []))
        if wanted != got:
            yield f"warnings: expected {wanted}; got {got}"
    if "curves" in expected:
        curves = expected["curves"]
        yield from differences("curves", curves["values"], answer.get("curves"),
                               curves["tolerance"])


def run_case(case: Case, reader: Reader, options: argparse.Namespace) -> Result:
    try:
        answer = reader.answer(case)
        if "error" in case.expected:
            found = judge_rejection(case.expected, answer, options.diagnostics)
        else:
            found = judge_acceptance(case.expected, answer, options.level, options.diagnostics)
        reasons = list(itertools.islice(found, MOST_DIFFERENCES))
    except NoAnswer as fault:
        reasons = str(fault).splitlines()
    if not matches(case.name, options.expected_failures):
        return Result(case, FAILED if reasons else PASSED, reasons)
    if reasons:
        return Result(case, EXPECTED_FAILURE, reasons)
    return Result(case, FAILED, ["passes, but is listed as an expected failure"])


# Reporting


def printable(text: str) -> str:
    """A reader's words can hold anything, and go to terminals and into XML."""
    return re.sub(r"[^ -~]", lambda match: ascii(match[0])[1:-1], text)


def print_table(results: Sequence[Result]) -> None:
    levels = [level for level in LEVELS if any(r.case.expected["level"] == level for r in results)]
    topics = sorted({result.case.topic for result in results})
    width = max(map(len, topics + ["topic"]))

    def cell(among: Sequence[Result]) -> str:
        return f"{sum(r.outcome == PASSED for r in among)}/{len(among)}" if among else "-"

    def print_row(title: str, cells: Sequence[str]) -> None:
        print(title.ljust(width) + "".join(text.rjust(11) for text in cells))

    print_row("topic", levels + ["all"])
    for topic in topics + [""]:
        row = [result for result in results if topic in ("", result.case.topic)]
        columns = [[r for r in row if r.case.expected["level"] == level] for level in levels]
        print_row(topic or "all", [cell(column) for column in columns + [row]])
    totals = collections.Counter(result.outcome for result in results)
    counts = ", ".join(f"{totals[outcome]} {outcome}" for outcome in OUTCOMES if totals[outcome])
    print(f"\n{len(results)} cases: {counts}")


def write_junit(results: Sequence[Result], path: Path) -> None:
    totals = collections.Counter(result.outcome for result in results)
    suite = ElementTree.Element("testsuite", name="dotxsi-corpus", tests=str(len(results)),
                                failures=str(totals[FAILED]), skipped=str(totals[EXPECTED_FAILURE]))
    for result in results:
        folder, _, name = result.case.name.rpartition("/")
        test = ElementTree.SubElement(suite, "testcase", classname=folder.replace("/", "."),
                                      name=name)
        if result.outcome != PASSED:
            reasons = [printable(reason) for reason in result.reasons]
            tag = "failure" if result.outcome == FAILED else "skipped"
            ElementTree.SubElement(test, tag, message=reasons[0]).text = "\n".join(reasons)
    ElementTree.ElementTree(suite).write(path, encoding="utf-8", xml_declaration=True)


# The command line


def matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)


def read_patterns(path: str) -> list[str]:
    lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    return [pattern for line in lines if (pattern := line.partition("#")[0].strip())]


def positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ValueError(text)
    return float(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     usage="%(prog)s [options] [--] COMMAND [ARGUMENT...]")
    add = parser.add_argument
    add("--level", choices=LEVELS, default=LEVELS[-1],
        help="the level claimed, which includes those before it (default: %(default)s)")
    add("--diagnostics", action="store_true", help="also compare codes and lines")
    add("--dotxsi", action="store_true",
        help="the command is the dotxsi program; implies --diagnostics")
    add("--batch", action="store_true",
        help="the command also takes --batch FILE..., and prints a line for each")
    add("--version", action="append", metavar="V", help="only this version of the format; repeats")
    add("--topic", action="append", metavar="PATTERN", help="only these topics; repeats")
    add("--case", action="append", metavar="PATTERN",
        help="only these cases, such as 'valid/numbers/*'; repeats")
    add("--expected-failures", type=read_patterns, default=[], metavar="FILE",
        help="cases that must fail: a name or a pattern a line")
    add("--timeout", type=positive, default=10.0, metavar="SECONDS",
        help="for each run of the command (default: %(default)g)")
    add("--jobs", type=int, default=os.cpu_count() or 1, metavar="N",
        help="cases run at once (default: one for each processor)")
    add("--junit", type=Path, metavar="FILE", help="write a JUnit report")
    add("--corpus", type=Path, default=Path(os.path.abspath(__file__)).parent, metavar="FOLDER",
        help="where valid/ and invalid/ are (default: beside this script)")
    add("--list", action="store_true", help="name the chosen cases, and run nothing")
    add("command", nargs=argparse.REMAINDER, help="the reader")
    options = parser.parse_args()
    options.diagnostics |= options.dotxsi
    if options.command[:1] == ["--"]:
        del options.command[0]
    if not options.command and not options.list:
        parser.error("give the command that runs the reader")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    return options


def choose_cases(options: argparse.Namespace) -> list[Case]:
    cases = load_cases(options.corpus)
    names = [case.name for case in cases]
    for pattern in options.expected_failures:
        if not any(fnmatch.fnmatchcase(name, pattern) for name in names):
            raise ValueError(f"the expected failure '{pattern}' is no case")
    cases = [case for case in cases
             if LEVELS.index(case.expected["level"]) <= LEVELS.index(options.level)]
    # A misspelt filter beside a sound one would otherwise leave cases out without a word.
    filters = {"version": [c.expected["version"] or "none" for c in cases],
               "topic": [c.topic for c in cases], "case": [c.name for c in cases]}
    chosen = [True] * len(cases)
    for option, values in filters.items():
        patterns = getattr(options, option) or ["*"]
        for pattern in patterns:
            if cases and not any(fnmatch.fnmatchcase(value, pattern) for value in values):
                raise ValueError(f"--{option} {pattern} matches no case at this level")
        chosen = [keep and matches(value, patterns) for keep, value in zip(chosen, values)]
    if not any(chosen):
        raise ValueError(f"no case of {options.corpus} is chosen")
    return list(itertools.compress(cases, chosen))


def run(cases: Sequence[Case], options: argparse.Namespace) -> list[Result]:
    # On Windows, only this finds a command that is a batch file.
    program = shutil.which(options.command[0])
    if not program:
        raise ValueError(f"cannot run '{options.command[0]}'")
    kind = Dotxsi if options.dotxsi else BatchReader if options.batch else Reader
    reader = kind([program, *options.command[1:]], options.timeout)
    reader.prepare(cases)
    results = []
    with ThreadPoolExecutor(options.jobs) as pool:
        for result in pool.map(lambda case: run_case(case, reader, options), cases):
            results.append(result)
            if result.outcome == FAILED:
                print(f"FAIL {result.case.name}", *map(printable, result.reasons),
                      sep="\n    ", end="\n\n", flush=True)
    return results


def main() -> int:
    try:
        options = parse_options()
        cases = choose_cases(options)
        if options.list:
            print(*(case.name for case in cases), sep="\n")
            return 0
        results = run(cases, options)
        print_table(results)
        if options.junit:
            write_junit(results, options.junit)
    except (OSError, ValueError) as fault:
        print(f"run.py: {fault}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return int(any(result.outcome == FAILED for result in results))


if __name__ == "__main__":
    sys.exit(main())
