"""Reads a dotXSI file and prints its dump. See corpus/README.md and docs/dump.md."""

from __future__ import annotations

import json
import sys

from blocks import MAX_DEPTH, Block, Document, parse
from grammar import Grammar
from layout import name_values
from tokens import Reference, Rejected

USAGE = "usage: read.py GRAMMAR.json syntax|layout (FILE | --batch FILE...)"


def print_blocks(blocks: list[Block]) -> None:
    # json.dumps would recurse in C, where a file may nest deeper than Python allows.
    for index, block in enumerate(blocks):
        members = block.members
        if members is None:
            members = {"values": [{"reference": value.name} if isinstance(value, Reference)
                                  else value for value in block.values]}
        print(f'{", " if index else ""}{{"type": "{block.type}",',
              f'"name": {json.dumps(block.name)},',
              f'"members": {json.dumps(members)}, "children": [', end="")
        print_blocks(block.children)
        print("]}", end="")


def print_dump(document: Document) -> None:
    print(f'{{"version": "{document.version["name"]}", "floatBits": {document.float_bits},',
          '"templates": [', end="")
    print_blocks(document.blocks)
    print("]}")


def answer(path: str, grammar: Grammar, level: str) -> bool:
    """Prints the file's dump or its error, on one line. Tells whether it was accepted."""
    with open(path, "rb") as file:
        data = file.read()
    try:
        document = parse(data, grammar)
        if level == "layout":
            name_values(document, grammar)
    except Rejected as fault:
        line = 1 + data.count(b"\n" if b"\n" in data else b"\r", 0, fault.offset)
        print(json.dumps({"error": {"line": line, "message": str(fault)}}))
        return False
    print_dump(document)
    return True


def main(arguments: list[str]) -> int:
    batch = arguments[2:3] == ["--batch"]
    if not (batch or len(arguments) == 3) or arguments[1] not in ("syntax", "layout"):
        print(USAGE, file=sys.stderr)
        return 2
    grammar_path, level = arguments[:2]
    paths = arguments[3:] if batch else arguments[2:]
    sys.setrecursionlimit(sys.getrecursionlimit() + MAX_DEPTH)
    try:
        grammar = Grammar(grammar_path)
        accepted = [answer(path, grammar, level) for path in paths]
    except (OSError, ValueError) as error:
        print(f"read.py: {error}", file=sys.stderr)
        return 2
    return 0 if batch or all(accepted) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
