"""The sizes and conditions of a layout. See "Expressions" in docs/template-language.md."""

from __future__ import annotations

import operator
from typing import Any, Callable

from grammar import Definition, Grammar, matches
from tokens import Value

# The operators whose result is unknown if any operand is. None stands for unknown.
OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "==": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge,
    "not": operator.not_, "match": matches,
    "items": lambda names: names.count("|") + 1 if names else 0,
}


class Scope:
    """The members of a block or a row, as far as they have been read."""

    def __init__(self, outer: Scope | None = None) -> None:
        self.outer = outer
        self.definitions: dict[str, Definition] = {}  # Absent members have one too.
        self.values: dict[str, Any] = {}

    def owner(self, name: str) -> Scope:
        """The innermost scope that defines the member."""
        if name in self.definitions or self.outer is None:
            return self
        return self.outer.owner(name)

    def member(self, name: str) -> tuple[Definition, Any]:
        owner = self.owner(name)
        definition = owner.definitions[name]
        return definition, owner.values.get(name, None if definition["type"] == "string" else 0)


class Context:
    """All that an expression can see of the block that is being read."""

    def __init__(self, grammar: Grammar, version: int, values: list[Value],
                 parent: dict[str, Scope]) -> None:
        self.grammar = grammar
        self.version = version
        self.remaining = values[::-1]  # The next value is last, so that taking it is cheap.
        self.parent = parent  # Its members, under its template's name; empty if it is raw.

    def evaluate(self, expression: Any, scope: Scope) -> Any:
        """Gives a number, a string, or None for unknown."""
        if not isinstance(expression, list):
            return expression
        kind, *operands = expression
        if kind in ("member", "parent"):
            return self._member(expression, scope)[1]
        if kind == "width":
            definition, value = self._member(operands[0], scope)
            choice = None if value is None else self.grammar.choice(definition, value)
            return choice["width"] if choice else None
        if kind == "has":
            return operands[0] in scope.owner(operands[0]).values
        if kind == "since":
            return self.version >= operands[0]
        if kind == "rest":
            return len(self.remaining)
        if kind == "more":
            return bool(self.remaining)
        if kind == "stringNext":
            return bool(self.remaining) and isinstance(self.remaining[-1], str)
        if kind not in OPERATORS and kind not in ("&&", "||"):
            raise NotImplementedError(f"the expression {kind} in a layout")

        values = [self.evaluate(operand, scope) for operand in operands]
        if kind == "&&":
            return False if 0 in values else None if None in values else True
        if kind == "||":
            return True if any(values) else None if None in values else False
        return None if None in values else OPERATORS[kind](*values)

    def _member(self, expression: list[str], scope: Scope) -> tuple[Definition, Any]:
        if expression[0] == "member":
            return scope.member(expression[1])
        _, template, name = expression
        return self.parent[template].member(name) if template in self.parent else ({}, None)
