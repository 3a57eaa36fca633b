#!/usr/bin/env python3
"""Writes the composed cases of the corpus from recipes/, or with --check compares them.

A recipe states its structure, values and faults in markup; README.md describes it. The text and
the expected result both come from that markup. Nothing here knows a template or reads dotXSI.
"""

import argparse
import json
import pathlib
import re
import sys
import urllib.parse
from fractions import Fraction

HERE = pathlib.Path(__file__).resolve().parent
CORPUS = HERE.parents[1] / "corpus"
LEVELS = ["syntax", "layout", "rules", "curves"]
DIGITS = {"1.0": "0100", "1.1": "0101", "1.3": "0103", "2.0": "0200", "3.0": "0300",
          "3.5": "0350", "3.6": "0360", "5.0": "0500", "6.0": "0600"}
UNSUPPORTED = {"binary-encoding", "unknown-version", "limit-exceeded"}

# What parts two lines, and what indents one.
USUAL_LAYOUT = b"\n", b"\t"
LAYOUTS = {"spaces": (b"\n", b"  "), "flat": (b"\n", b""), "one-line": (b" ", b""),
           "tight": (b"", b"")}

# What it takes to see a fault. Every other code takes the rules.
CODES = {
    "syntax": """empty-file missing-header malformed-header text-before-header byte-order-mark
        utf16-encoding end-of-file-mark binary-encoding unknown-version hash-comment block-comment
        unterminated-string unescaped-quote invalid-byte missing-brace surplus-brace unexpected-end
        missing-template-name stray-value stray-separator directx-declaration fragile-name
        non-finite-number wrong-separator unknown-template""".split(),
    "layout": """count-mismatch count-missing invalid-count too-few-values too-many-values
        wrong-value-type quoted-number decimal-comma integer-as-real unconfirmed-layout short-form
        short-texture""".split(),
}

TOKEN = re.compile(r"""\s*(?:
    `(?P<spelling>[^`]*)`:
  | `(?P<verbatim>[^`]*)`
  | @(?P<header>none|\d\.\d)(?P<wide>/64)?
  | (?P<mark>[!?])(?P<code>[a-z0-9-]+)
  | (?P<member>\w+)=
  | (?P<type>[A-Za-z_]\w*)\ (?:'(?P<quoted>[^']*)'\ |(?P<name>[^\s{}]+)\ )?\{(?=\s)
  | (?P<value>"(?:[^"\\]|\\.)*"|\{[^\s{}]+\}|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?P<after>[,;]+|_)?
  | (?P<symbol>[~+]?\}|[][()|]|<cut>)
)""", re.VERBOSE)
SAMPLES = re.compile(r" at (.*) gives (.*) within (\S+)$")


def raw_bytes(text):
    return urllib.parse.unquote_to_bytes(text)


class Composition:
    """Lays out one recipe's text, and notes the dump and the faults as it goes."""

    def __init__(self, flags):
        self.flags = flags
        self.text = bytearray()
        self.line = 1
        self.version, self.float_bits = None, 32
        self.blocks = [{"children": []}]
        self.containers = []  # the block's members, then the arrays and records that are open
        self.member = None
        self.spelling = None
        self.marks, self.faults = [], []
        self.wants_line = False
        self.record_is_split = False
        self.unnamed = False

    def write(self, text):
        if self.wants_line and self.text:
            line_end, indent = next((LAYOUTS[f] for f in self.flags if f in LAYOUTS), USUAL_LAYOUT)
            self.add(line_end + indent * (len(self.blocks) - 1))
        self.wants_line = False
        self.faults += [(mark, {"code": code, "line": self.line}) for mark, code in self.marks]
        self.marks = []
        self.add(text)

    def add(self, text):
        self.text += text
        self.line += text.count(b"\n")

    def spelled(self, usual):
        spelling, self.spelling = self.spelling, None
        return usual.encode() if spelling is None else raw_bytes(spelling)

    def store(self, value):
        if self.containers and isinstance(self.containers[-1], list):
            self.containers[-1].append(value)
        elif self.member and self.member not in self.containers[-1]:
            self.containers[-1][self.member] = value
        else:
            self.unnamed = True
        self.member = None

    def header(self, version, wide):
        self.version = None if version == "none" else version
        self.float_bits = 64 if wide else 32
        usual = f"xsi {DIGITS[version]}txt 00{self.float_bits}\n" if self.version else ""
        self.write(self.spelled(usual))

    def open_block(self, template, name):
        block = {"type": template, "name": name, "members": {}, "children": []}
        self.blocks[-1]["children"].append(block)
        self.wants_line = True
        self.write(self.spelled(f"{template} {name} {{" if name else f"{template} {{"))
        self.blocks.append(block)
        self.containers = [block["members"]]
        self.wants_line = True

    def close_block(self, symbol):
        if symbol != "+}":
            self.blocks.pop()
        self.wants_line = True
        if symbol != "~}":
            self.write(self.spelled("}"))
        self.wants_line = True

    def value(self, text, after):
        if text[0] == "{":
            value, after = text[1:-1], after or "_"
            raw = self.containers and self.containers[0].get("values") is self.containers[-1]
            value = {"reference": value} if raw else value
        elif text[0] == '"':
            value = json.loads(text)
        else:
            value = int(text) if re.fullmatch(r"-?\d{1,15}", text) else float(text)
        self.store(value)
        self.write(self.spelled(text) + (after or ",").strip("_").encode())

    def bracket(self, symbol):
        if symbol in "])":
            self.containers.pop()
            return
        # Each row has a line, except in a record that has so far kept to one.
        within_record = any(isinstance(outer, dict) for outer in self.containers[1:])
        if isinstance(self.containers[-1], list):
            self.wants_line |= not within_record or self.record_is_split
        self.record_is_split &= within_record
        container = [] if symbol == "[" else {}
        self.store(container)
        self.containers.append(container)

    def take(self, token):
        if token["spelling"] is not None:
            self.spelling = token["spelling"]
        elif token["verbatim"] is not None:
            self.write(raw_bytes(token["verbatim"]))
        elif token["header"]:
            self.header(token["header"], token["wide"])
        elif token["mark"]:
            self.marks.append((token["mark"], token["code"]))
        elif token["member"]:
            self.member = token["member"]
            self.wants_line |= len(self.containers) == 1
        elif token["type"]:
            self.open_block(token["type"], token["quoted"] or token["name"] or "")
        elif token["value"]:
            self.value(token["value"], token["after"])
        elif token["symbol"] == "|":
            self.wants_line = self.record_is_split = True
        elif token["symbol"].endswith("}"):
            self.close_block(token["symbol"])
        else:
            self.bracket(token["symbol"])

    def compose(self, markup):
        at = 0
        while at < len(markup):
            token = TOKEN.match(markup, at)
            if not token:
                raise ValueError(f"no markup at '{markup[at:at + 40]}'")
            if token["symbol"] == "<cut>":
                return
            self.take(token)
            at = token.end()
        if len(self.blocks) > 1:
            raise ValueError("a block is left open")
        self.add(b"\n")

    def content(self):
        text = bytes(self.text)
        for flag, line_end in ("crlf", b"\r\n"), ("cr", b"\r"):
            text = text.replace(b"\n", line_end) if flag in self.flags else text
        for encoding in "utf-16-le", "utf-16-be":
            text = text.decode().encode(encoding) if encoding in self.flags else text
        return text


def numbers(text):
    return [float(Fraction(word)) for word in text.split()]


def level_of(codes, least):
    needed = [next((level for level in CODES if code in CODES[level]), "rules") for code in codes]
    return max(needed + [least], key=LEVELS.index)


def make_case(name, flags, markup, topic_level):
    """The bytes of a case and its line of expected.jsonl."""
    samples = SAMPLES.search(markup)
    case = Composition(flags)
    case.compose(markup[:samples.start()] if samples else markup)
    errors = [fault for mark, fault in case.faults if mark == "!"]
    warnings = [fault for mark, fault in case.faults if mark == "?"]
    if case.marks or len(errors) > 1 or (errors and warnings) or (case.unnamed and not errors):
        raise ValueError("a case has one error, or else a name for each of its members")
    level = level_of([fault["code"] for fault in errors + warnings],
                     "curves" if samples else "syntax" if errors else topic_level)
    level = next((flag for flag in flags if flag in LEVELS), level)
    expected = {"case": name, "level": level, "version": case.version}
    if errors:
        expected["error"] = errors[0]
        if errors[0]["code"] in UNSUPPORTED:
            expected["unsupported"] = True
        return case.content(), expected
    expected["warnings"] = warnings
    expected["dump"] = None if "not-utf-8" in flags else {
        "version": case.version, "floatBits": case.float_bits,
        "templates": case.blocks[0]["children"]}
    if samples:
        expected["curves"] = {"tolerance": float(samples[3]), "frames": numbers(samples[1]),
                              "values": [numbers(row) for row in samples[2].split(" and ")]}
    return case.content(), expected


def entries(path):
    """(words, pieces) for each entry. A line that has no ` => ` continues the piece before it."""
    text = re.sub(r"(?m)^#.*\n", "", path.read_text(encoding="utf-8"))
    for entry in re.findall(r"(?m)^\S.*(?:\n .*)*", text):
        head, _, body = entry.partition(":")
        pieces = [""]
        for line in map(str.strip, body.splitlines()):
            if " =>" in line:
                pieces.append(line)
            else:
                pieces[-1] = f"{pieces[-1]} {line}".strip()
        yield head.split(), pieces


def expand(text, parts):
    def part(match):
        arguments = (match[2] or "").split(" / ")
        filled = re.sub(r"\$(\d)", lambda slot: arguments[int(slot[1]) - 1], parts[match[1]])
        return expand(filled, parts)

    text = re.sub(r"\$([a-z][a-z0-9]*)(?:<([^<>]*)>)?", part, text)
    text = re.sub(r"«(\d+)×([^»]*)»", lambda match: match[2] * int(match[1]), text)
    return re.sub(r"""(`.*?`|".*?"|'.*?')| +""", lambda match: match[1] or " ", text).strip()


def edited(pieces, base, parts):
    markup = expand(pieces[0] or base, parts)
    for edit in pieces[1:]:
        old, new = (expand(side, parts) for side in edit.split(" =>", 1))
        if old == "END":
            markup += " " + new
        elif markup.count(old) == 1:
            markup = markup.replace(old, new.replace("&", old))
        else:
            raise ValueError(f"'{old}' occurs {markup.count(old)} times")
    return expand(markup, parts)


def compose_topic(path, parts):
    """The cases of a file, by name. Its parts are added to `parts`."""
    cases, base, level = {}, "", "layout"
    for (name, *flags), pieces in entries(path):
        try:
            if name == "level":
                level = pieces[0]
            elif name == "base":
                base = edited(pieces, base, parts)
            elif name.startswith("$"):
                parts[name[1:]] = edited(pieces, "", parts) if pieces[1:] else pieces[0]
            elif name in cases:
                raise ValueError("the name is taken")
            else:
                cases[name] = make_case(name, flags, edited(pieces, base, parts), level)
        except (ValueError, LookupError) as fault:
            sys.exit(f"{path.name}: {name}: {fault!r}")
    return cases


def compose_all():
    """The content of each composed file, by its path in the corpus."""
    files, shared, first_with = {}, {}, {}
    compose_topic(HERE / "parts.txt", shared)
    for path in sorted((HERE / "recipes").glob("*.txt")):
        for name, (content, expected) in sorted(compose_topic(path, dict(shared)).items()):
            if first_with.setdefault(content, (path, name)) != (path, name):
                sys.exit(f"{path.name}: {name}: the same bytes as {first_with[content][1]}")
            folder = f"{'invalid' if 'error' in expected else 'valid'}/{path.stem}"
            line = json.dumps(expected, separators=(",", ":")).encode() + b"\n"
            files[f"{folder}/{name}.xsi"] = content
            files[f"{folder}/expected.jsonl"] = files.get(f"{folder}/expected.jsonl", b"") + line
    return files


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="fail if the corpus is not current")
    checking = parser.parse_args().check
    wanted = compose_all()
    present = {path.relative_to(CORPUS).as_posix(): path.read_bytes()
               for path in CORPUS.glob("*valid/*/*")
               if not path.parent.name.startswith("generated-")}
    stale = sorted(name for name in {*wanted, *present} if wanted.get(name) != present.get(name))
    if checking and stale:
        sys.exit("\n".join(["not current; run tests/corpus/compose.py:", *stale]))
    for name in stale:
        if name in wanted:
            (CORPUS / name).parent.mkdir(parents=True, exist_ok=True)
            (CORPUS / name).write_bytes(wanted[name])
        else:
            (CORPUS / name).unlink()
    print(f"{sum(name.endswith('.xsi') for name in wanted)} composed cases")


if __name__ == "__main__":
    main()
