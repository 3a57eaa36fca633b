"""Limits, and inputs that are hard on a reader. The benchmark times the same inputs."""

import resource

import harness
from extreme_inputs import INPUTS, OLD
from harness import CASES, reports, run


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class Limits(harness.TestCase):
    def test_each_extreme_input_gets_its_answer_in_a_gibibyte(self):
        # A sanitizer or an emulator reserves more than that before it starts.
        capped = run("--version", preexec_fn=cap_memory).returncode == 0
        for name, (make, size, verdict, code) in INPUTS.items():
            with self.subTest(name):
                if not capped and verdict != "unsupported":
                    size = max(size // 100, 1)
                path = self.scratch / "input.xsi"
                path.write_bytes(make(size))
                [report] = reports(path, preexec_fn=cap_memory if capped else None)
                self.assertEqual(report["verdict"], verdict)
                self.assertEqual([item["code"] for item in report["diagnostics"][:1]],
                                 [code] if code else [])

    def refusal(self, *options):
        [report] = reports(*options, CASES / "clean-1.1.xsi")
        return report["verdict"], " ".join(item["message"] for item in report["diagnostics"])

    def test_depth_is_refused_one_past_its_limit(self):
        self.assertEqual(self.refusal("--max-depth", 5), ("valid", ""))
        verdict, message = self.refusal("--max-depth", 4)
        self.assertEqual(verdict, "unsupported")
        self.assertIn("max-depth", message)

    def test_a_token_is_refused_one_past_its_limit(self):
        longest = len("SI_CoordinateSystem coord {")
        self.assertEqual(self.refusal("--max-token-bytes", longest), ("valid", ""))
        verdict, message = self.refusal("--max-token-bytes", longest - 1)
        self.assertEqual(verdict, "unsupported")
        self.assertIn("max-token-bytes", message)

    def test_a_refusal_cannot_be_ignored(self):
        self.assertEqual(self.refusal("--max-depth", 1, "--ignore", "limit-exceeded")[0],
                         "unsupported")

    def test_the_cap_on_diagnostics_hides_no_error(self):
        text = OLD + b"Odd {}\n" * 50 + b"SI_Angle { 9; }\n"
        [report] = reports("--max-diagnostics", 3, "-", stdin=text)
        self.assertEqual((report["verdict"], report["truncated"]), ("invalid", True))
        self.assertEqual([item["code"] for item in report["diagnostics"]],
                         ["unknown-template", "unknown-template", "invalid-enum-value"])


if __name__ == "__main__":
    harness.main()
