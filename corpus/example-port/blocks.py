"""Tokens to a tree of blocks, which is the syntax level. See "Blocks" in docs/syntax.md."""

from __future__ import annotations

from grammar import Definition, Grammar
from tokens import Closing, Opening, Rejected, Scanner, Value

MAX_DEPTH = 4096


class Block:
    def __init__(self, type: str, name: str, offset: int) -> None:
        self.type = type
        self.name = name
        self.offset = offset
        self.values: list[Value] = []
        self.children: list[Block] = []
        self.members: dict[str, object] | None = None  # None while the block is raw.


class Document:
    def __init__(self, version: Definition, float_bits: int, blocks: list[Block]) -> None:
        self.version = version
        self.float_bits = float_bits
        self.blocks = blocks


def parse(data: bytes, grammar: Grammar) -> Document:
    """Reads a file into raw blocks, or raises Rejected. Of the grammar it uses the versions."""
    scanner = Scanner(data)
    number, float_bits = scanner.header()
    version = grammar.versions.get(number)
    if version is None:
        raise Rejected(f"no version has the digits {number:04}", scanner.offset)

    top = Block("", "", 0)
    open_blocks = [top]
    for token in scanner.tokens(version.get("escapes", False)):
        block = open_blocks[-1]
        if isinstance(token, Opening):
            if token.type == "template":
                raise Rejected("dotXSI has no template declarations", scanner.offset)
            if len(open_blocks) > MAX_DEPTH:
                raise Rejected("blocks are nested too deeply", scanner.offset)
            child = Block(token.type, token.name, scanner.offset)
            block.children.append(child)
            open_blocks.append(child)
        elif isinstance(token, Closing):
            if block is top:
                raise Rejected("} closes no block", scanner.offset)
            open_blocks.pop()
        elif block is top or block.children:
            raise Rejected("a value belongs in a block, before its children", scanner.offset)
        else:
            block.values.append(token)
    if open_blocks[-1] is not top:
        raise Rejected("the block is never closed", open_blocks[-1].offset)
    return Document(version, float_bits, top.children)
