"""The output of `dotxsi grammar --json`, with the look-ups that a reader needs.

See "The JSON export" in docs/template-language.md.
"""

from __future__ import annotations

import json
import re
from typing import Any, Dict

# A version, template, member or choice, just as the export has it.
Definition = Dict[str, Any]


def matches(text: str, pattern: str) -> bool:
    """A pattern's final `#` stands for one or more digits, and a final `*` for any rest."""
    if pattern.endswith("*"):
        return text.startswith(pattern[:-1])
    if pattern.endswith("#"):
        return re.fullmatch(re.escape(pattern[:-1]) + "[0-9]+", text) is not None
    return text == pattern


class Grammar:
    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            export = json.load(file)
        self.versions: dict[int, Definition] = {v["number"]: v for v in export["versions"]}
        self._choices: dict[str, list[Definition]] = {
            e["name"]: e["choices"] for e in export["enumerations"]}
        self._whole_names: dict[str, Definition] = {}
        self._tagged_names: dict[str, Definition] = {}
        for template in export["templates"]:
            names = self._tagged_names if template.get("tagged") else self._whole_names
            for spelling in [template, *template.get("also", [])]:
                names[spelling["name"]] = template

    def template(self, name: str) -> Definition | None:
        """The template of a block that opens with this name, whatever the file's version."""
        if name in self._whole_names:
            return self._whole_names[name]
        for start, template in self._tagged_names.items():
            if name.startswith(start + "_"):
                return template
        return None

    def choice(self, member: Definition, value: Any) -> Definition | None:
        """The first choice of the member's enumeration that the value matches."""
        for choice in self._choices[member["enumeration"]]:
            wanted = choice["value"]
            if value == wanted if isinstance(wanted, int) else matches(value, wanted):
                return choice
        return None
