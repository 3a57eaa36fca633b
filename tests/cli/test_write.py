"""`dump`, `format` and `grammar`, and the published schemas."""

import json
import os
import re
import unittest

import jsonschema

import harness
from harness import CASES, PROJECT, reports, run
from round_trip import RoundTrip

CLEAN = CASES / "clean-3.5.xsi"
DOCS = PROJECT / "docs"


def validator(name):
    schema = json.loads((DOCS / "schemas" / f"{name}.schema.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def strict_json(text):
    def refuse(word):
        raise ValueError(word)
    return json.loads(text.decode("utf-8"), parse_constant=refuse)


class Schemas(harness.TestCase):
    def test_every_dump_fits_and_has_the_status_of_its_verdict(self):
        schema = validator("dump")
        for report in reports("--encoding", "ISO-8859-1", CASES):
            with self.subTest(report["file"]):
                result = run("dump", "--encoding", "ISO-8859-1", report["file"])
                status = ["valid", "invalid", "unsupported"].index(report["verdict"])
                self.assertEqual((result.returncode, bool(result.stderr)), (status, status > 0))
                if status == 2:
                    self.assertEqual(result.stdout, b"")
                else:
                    schema.validate(strict_json(result.stdout))

    def test_every_report_fits(self):
        schema = validator("report")
        found = reports(CASES, self.scratch / "absent.xsi") + reports("--max-bytes", 9, CLEAN)
        self.assertEqual(len({report["verdict"] for report in found}), 4)
        for report in found:
            schema.validate(report)

    def test_the_schemas_can_refuse(self):
        dump = strict_json(run("dump", CLEAN).stdout)
        dump["templates"][-1]["children"][0]["members"]["scale"] = [True]
        self.assertFalse(validator("dump").is_valid(dump))
        report = reports(CASES / "nan-normal.xsi")[0]
        report["diagnostics"][0]["line"] = 0
        self.assertFalse(validator("report").is_valid(report))


class Dump(harness.TestCase):
    def test_other_encodings_must_be_named(self):
        path = CASES / "windows-1252.xsi"
        result = run("dump", path, "-o", self.scratch / "out.json")
        self.assertEqual((result.returncode, os.listdir(self.scratch)), (2, []))
        self.assertIn(b"--encoding", result.stderr)
        self.assertEqual(run("dump", path).stdout, b"")
        self.assertFalse(run("dump", "--encoding", "WINDOWS-1252", path).stdout.decode().isascii())


class Format(RoundTrip):
    def test_valid_cases_read_back(self):
        valid = [report for report in reports(CASES) if report["verdict"] == "valid"]
        self.assertGreater(len(valid), 5)
        for report in valid:
            with self.subTest(report["file"]):
                self.assert_round_trip(report)

    def copy_of(self, source):
        path = self.scratch / "a.xsi"
        path.write_bytes(source.read_bytes())
        return path

    def test_the_input_is_replaced_only_when_asked(self):
        path = self.copy_of(CLEAN)
        self.assertEqual(run("format", path, "-o", path).returncode, 2)
        self.assertEqual(run("format", path, "-o", "-", "--in-place").returncode, 2)
        self.assertEqual(run("format", "-", "--in-place", stdin=path.read_bytes()).returncode, 2)
        self.assertEqual(path.read_bytes(), CLEAN.read_bytes())
        self.assertEqual(run("format", "--in-place", path).returncode, 0)
        self.assertEqual(path.read_bytes(), run("format", CLEAN).stdout)
        self.assertNotEqual(path.read_bytes(), CLEAN.read_bytes())

    def test_an_invalid_file_is_left_alone(self):
        source = CASES / "count-missing.xsi"
        path = self.copy_of(source)
        result = run("format", "--in-place", path)
        self.assertEqual((result.returncode, path.read_bytes()), (1, source.read_bytes()))
        self.assertIn(b"[count-missing]", result.stderr)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_reported(self):
        for command in "format", "dump":
            result = run(command, CLEAN, "-o", "/dev/full")
            self.assertEqual(result.returncode, 2)
            self.assertIn(b"No space left", result.stderr)


def objects_in(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for item in node:
            yield from objects_in(item)


class Grammar(harness.TestCase):
    def setUp(self):
        self.export = strict_json(run("grammar", "--json").stdout)
        self.page = (DOCS / "template-language.md").read_text(encoding="utf-8")

    def test_the_manual_names_every_key_of_the_export(self):
        named = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", self.page))))
        keys = {key for item in objects_in(self.export) for key in item}
        self.assertEqual(keys - named, set())

    def test_the_manuals_example_is_part_of_the_export(self):
        example = json.loads(re.search(r"```json\n(.*?)```", self.page, re.S)[1])
        for item in objects_in(self.export):
            item.pop("doc", None)
        self.assertIn(example, self.export["templates"])

    def test_templates_are_listed_and_described_as_in_the_reference(self):
        listed = [line.split()[0] for line in run("grammar").stdout.decode().splitlines()[1:]]
        self.assertEqual([name.replace("_<tag>", "") for name in listed],
                         [template["name"] for template in self.export["templates"]])
        text = run("grammar", "si_polygonlist").stdout.decode()
        self.assertIn("\nattributeIndices: index[items(attributes)][cornerCount]\n", text)
        self.assertIn(text[text.index("Versions"):], (DOCS / "templates.md").read_text("utf-8"))

    def test_wrong_usage(self):
        self.assertIn(b"SI_Model", run("grammar", "SI_Modle").stderr)
        self.assertEqual(run("grammar", "--json", "SI_Model").returncode, 2)


if __name__ == "__main__":
    harness.main()
