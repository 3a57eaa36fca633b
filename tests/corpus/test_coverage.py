"""The corpus is whole, within its size, and has a case for everything that the grammar states."""

import json
import re

import harness

CORPUS = harness.PROJECT / "corpus"
GRAMMAR = json.loads(harness.run("grammar", "--json").stdout)
CHOICES = {enumeration["name"]: [choice["value"] for choice in enumeration["choices"]]
           for enumeration in GRAMMAR["enumerations"]}
TOPICS = {folder: list(map(json.loads, (folder / "expected.jsonl").read_bytes().splitlines()))
          for folder in CORPUS.glob("*valid/*")}
CASES = [case for cases in TOPICS.values() for case in cases]


def blocks_of(templates, parent=""):
    for block in templates:
        yield block, parent
        yield from blocks_of(block["children"], block["type"])


BLOCKS = [pair for case in CASES if case.get("dump")
          for pair in blocks_of(case["dump"]["templates"])]
TYPES = {block["type"] for block, _ in BLOCKS}


def leaves(members, path=()):
    """Each member that holds values, with the names that lead to it."""
    for member in members:
        if member["form"] == "value":
            yield path + (member["name"],), member
        elif member["form"] == "rows":
            yield from leaves(member["members"], path + (member["name"],))
        elif member["form"] != "check":
            yield from leaves(member["members"], path)


def values_at(value, path):
    if isinstance(value, list):
        return [leaf for item in value for leaf in values_at(item, path)]
    if not path:
        return [value]
    return values_at(value[path[0]], path[1:]) if path[0] in value else []


def blocks_named(template):
    name = template["name"] + ("_.+" if template.get("tagged") else "")
    own = {kind for kind in TYPES if re.fullmatch(name, kind)}
    return [(block, parent) for block, parent in BLOCKS if block["type"] in own]


def is_choice(value, choice):
    if isinstance(choice, str):
        return re.fullmatch(re.escape(choice).replace(r"\#", r"\d+"), value)
    return value == choice


class Coverage(harness.TestCase):
    def test_size(self):
        composed = [case for folder, cases in TOPICS.items() for case in cases
                    if not folder.name.startswith("generated-")]
        self.assertGreaterEqual(len(CASES), 2500)
        self.assertGreaterEqual(len(composed), 400)
        self.assertLess(sum(path.stat().st_size for folder in TOPICS for path in folder.iterdir()),
                        15_000_000)

    def test_each_file_has_one_expectation(self):
        for folder, cases in TOPICS.items():
            names = [case["case"] for case in cases]
            self.assertEqual(names, sorted(path.stem for path in folder.glob("*.xsi")), folder)
            # Windows and macOS could not check out two names that differ only in case.
            self.assertEqual(len({name.lower() for name in names}), len(names), folder)
            self.assertEqual({"error" in case for case in cases},
                             {folder.parent.name == "invalid"}, folder)

    def test_each_code_has_a_case(self):
        seen = {(warning["code"], "warning") for case in CASES
                for warning in case.get("warnings", [])}
        seen |= {(case["error"]["code"], "error") for case in CASES if "error" in case}
        self.assertEqual(seen, {(code["name"], code["severity"]) for code in GRAMMAR["codes"]})

    def test_each_template_has_a_case_in_each_spelling(self):
        self.assertEqual([t["name"] for t in GRAMMAR["templates"] if not blocks_named(t)], [])
        self.assertEqual([other["name"] for template in GRAMMAR["templates"]
                          for other in template.get("also", []) if other["name"] not in TYPES], [])

    def test_each_member_and_enumerated_value_has_a_case(self):
        empty, seen = [], {name: set() for name in CHOICES}
        for template in GRAMMAR["templates"]:
            blocks = blocks_named(template)
            for path, member in leaves(template.get("members", [])):
                found = {(value, parent) for block, parent in blocks
                         for value in values_at(block["members"], path)}
                if not found:
                    empty.append((template["name"], *path))
                for rule in member.get("constraints", []):
                    condition = rule.get("when", ["always"])
                    if "enumeration" in rule:
                        seen[rule["enumeration"]] |= {
                            value for value, parent in found
                            if condition[0] != "inside" or parent == condition[1]}
        self.assertEqual(empty, [])
        self.assertEqual([(name, choice) for name in CHOICES for choice in CHOICES[name]
                          if not any(is_choice(value, choice) for value in seen[name])], [])


harness.main()
