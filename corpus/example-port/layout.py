"""Values to members, which is the layout level. See "Members" in docs/template-language.md."""

from __future__ import annotations

import math
from typing import Any

from blocks import Block, Document
from expressions import Context, Scope
from grammar import Definition, Grammar
from tokens import Reference, Rejected, Value

INT32_MAX = 2**31 - 1


class Misfit(Exception):
    """A block's values do not fit its template."""


class UnknownLayout(Exception):
    """A size or a condition depends on a parent that the block does not have."""


def convert(value: Value, type: str, packed: bool) -> object:
    """The value as a member of that type has it. `packed` is for arrays and tables."""
    if isinstance(value, Reference):
        if type == "reference":
            return value.name
    elif isinstance(value, str):
        if type in ("string", "any"):
            return value
    elif type in ("real", "any"):
        return value
    elif type == "count":
        if value.is_integer() and 0 <= value <= INT32_MAX:
            return int(value)
    elif type in ("int", "index", "whole"):
        if value.is_integer() and abs(value) <= (INT32_MAX if packed else 2**53):
            return int(value)
    raise Misfit(f"a value is not of the type {type}")


def nest(values: list[object], sizes: list[int]) -> list[object]:
    """Groups a flat array by its dimensions. One without values stays []."""
    for size in reversed(sizes[1:] if values else []):
        values = [values[start:start + size] for start in range(0, len(values), size)]
    return values


class BlockReader(Context):
    def read(self, template: Definition) -> Scope:
        scope = Scope()
        self._members(template["members"], scope, in_table=False)
        if self.remaining:
            raise Misfit("values are left over")
        return scope

    def _members(self, members: list[Definition], scope: Scope, in_table: bool) -> None:
        # The fourth form, "check", takes no value and belongs to the rules level.
        for member in members:
            if member["form"] == "value":
                scope.definitions[member["name"]] = member
                scope.values[member["name"]] = self._value(member, scope, in_table)
            elif member["form"] == "rows":
                scope.definitions[member["name"]] = member
                scope.values[member["name"]] = self._rows(member, scope)
            elif member["form"] == "if":
                if self._known(member["condition"], scope):
                    self._members(member["members"], scope, in_table)
                else:
                    self._absent(member["members"], scope)

    def _absent(self, members: list[Definition], scope: Scope) -> None:
        for member in members:
            if member["form"] == "if":
                self._absent(member["members"], scope)
            elif member["form"] != "check":
                scope.definitions.setdefault(member["name"], member)

    def _rows(self, member: Definition, scope: Scope) -> list[object]:
        rows: list[object] = []
        for _ in range(self._size(member["count"], scope)):
            row = Scope(scope)
            self._members(member["members"], row, member.get("table", False))
            rows.append(row.values)
        return rows

    def _value(self, member: Definition, scope: Scope, in_table: bool) -> object:
        type = member["type"]
        if "typeof" in member:
            choice = self.grammar.choice(*scope.member(member["typeof"]))
            if choice and "holds" in choice:
                type = choice["holds"]["type"]

        sizes = [self._size(size, scope) for size in member.get("dimensions", [])]
        count = math.prod(sizes)
        if count > len(self.remaining):
            raise Misfit(f"too few values for {member['name']}")
        values = [convert(self.remaining.pop(), type, in_table or bool(sizes))
                  for _ in range(count)]
        if member.get("governs") and not self.grammar.choice(member, values[0]):
            raise Misfit(f"{member['name']} is none of its choices")
        return nest(values, sizes) if sizes else values[0]

    def _size(self, expression: Any, scope: Scope) -> int:
        size = int(self._known(expression, scope))
        if size < 0:
            raise Misfit("a size is negative")
        return size

    def _known(self, expression: Any, scope: Scope) -> Any:
        value = self.evaluate(expression, scope)
        if value is None:
            raise UnknownLayout
        return value


def name_values(document: Document, grammar: Grammar) -> None:
    """Sets the `members` of each block that has a layout, or raises Rejected."""

    def visit(block: Block, parent: dict[str, Scope]) -> None:
        as_parent = {}
        template = grammar.template(block.type)
        if template:
            reader = BlockReader(grammar, document.version["number"], block.values, parent)
            try:
                scope = reader.read(template)
                block.members = scope.values
                as_parent = {template["name"]: scope}
            except UnknownLayout:
                pass  # The block stays raw. Its place is a matter for the rules level.
            except Misfit as misfit:
                if template["evidence"] != "unconfirmed":
                    raise Rejected(f"{block.type}: {misfit}", block.offset) from None
        for child in block.children:
            visit(child, as_parent)

    for block in document.blocks:
        visit(block, {})
