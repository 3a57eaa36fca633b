"""Files as people and Windows save them again give what the clean file gives, in every command."""

import os
import subprocess
import unittest

import harness

SCENES = harness.PROJECT / "corpus" / "valid" / "scenes"
VERSIONS = ("1.1", "2.0", "3.0", "3.6", "6.0")

HARMLESS = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "CRLF twice over": lambda text: text.replace(b"\n", b"\r\r\n"),
    "CR": lambda text: text.replace(b"\n", b"\r"),
    "byte-order mark": lambda text: b"\xef\xbb\xbf" + text,
    "trailing blanks": lambda text: text.replace(b"\n", b" \t\n"),
    "spaces for tabs": lambda text: text.replace(b"\t", b"    "),
    "no last line end": lambda text: text.rstrip(),
    "blank lines at the end": lambda text: text + b"\r\n\r\n",
    "DOS end-of-file byte": lambda text: text + b"\x1a",
}
COMMANDS = (["dump"], ["format"], ["convert", "-o", "-"])


def sample(version):
    """A scene with a comment, and with a name that is not ASCII."""
    text = (SCENES / f"ship-{version}.xsi").read_text("utf-8")
    return text.replace("\n", "\n// Für die Werft\n", 1).replace("deck", "Böden")


class Resaved(harness.TestCase):
    def results(self, data, *options, name="ship.xsi", **how):
        path = self.scratch / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        runs = [harness.run(*command, *options, path, **how) for command in COMMANDS]
        (report,) = harness.reports(*options, path, **how)
        return report["verdict"], [(run.returncode, run.stdout) for run in runs]

    def clean(self, version):
        verdict, outputs = results = self.results(sample(version).encode())
        self.assertEqual(verdict, "valid")
        self.assertTrue(all(status == 0 and output for status, output in outputs))
        return results

    def test_line_ends_marks_and_blanks(self):
        for version in VERSIONS:
            clean = self.clean(version)
            for name, change in HARMLESS.items():
                with self.subTest(version=version, change=name):
                    self.assertEqual(self.results(change(sample(version).encode())), clean)

    def test_other_encodings_are_read_when_named_and_are_the_stated_cause_when_not(self):
        for version in ("1.1", "6.0"):
            clean = self.clean(version)
            for encoding in ("WINDOWS-1252", "UTF-16"):
                with self.subTest(version=version, encoding=encoding):
                    data = sample(version).encode(encoding)
                    self.assertEqual(self.results(data, "--encoding", encoding), clean)
                    for command in (["dump"], ["convert", "-o", "-"]):
                        refusal = harness.run(*command, self.scratch / "ship.xsi")
                        self.assertNotEqual(refusal.returncode, 0)
                        self.assertIn(b"--encoding", refusal.stderr)

    def test_odd_names_of_files_and_folders(self):
        clean = self.clean("3.6")
        for name in ("SHIP.XSI", "ship - Copy (2).xsi", "Мои модели/船 [1].xsi", "a%s;b#.xsi.txt"):
            with self.subTest(name=name):
                self.assertEqual(self.results(sample("3.6").encode(), name=name), clean)

    @unittest.skipUnless(os.path.isdir("/usr/share/i18n/locales"), "needs the package locales")
    def test_a_locale_with_decimal_commas_and_a_dotless_i(self):
        clean = self.clean("3.6")
        subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.scratch / "tr_TR"],
                       check=True)
        turkish = dict(os.environ, LOCPATH=str(self.scratch), LC_ALL="tr_TR")
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=turkish), b",\n")
        self.assertEqual(self.results(sample("3.6").encode(), env=turkish), clean)


if __name__ == "__main__":
    harness.main()
