"""usage: faulty_reader.py FAULT (FILE [FRAME...] | --batch FILE...)

A reader for the runner's tests. It looks up the right answer, and spoils it in the way named.
"""

import json
import pathlib
import struct
import subprocess
import sys
import time

if sys.argv[2] == "--batch":
    for file in sys.argv[3:]:
        subprocess.run([sys.executable, "-S", *sys.argv[:2], file])
    sys.exit(3 if sys.argv[1] == "batch-exits-3" else 0)

fault, path, frames = sys.argv[1], pathlib.Path(sys.argv[2]), sys.argv[3:]
lines = (path.parent / "expected.jsonl").read_bytes().splitlines()
case = next(json.loads(line) for line in lines if f'"{path.stem}"'.encode() in line.split(b",")[0])

if "error" in case:
    answer = {"error": case["error"], "unsupported": case.get("unsupported", False)}
else:
    answer = {**(case["dump"] or {}), "warnings": case["warnings"]}
if frames and list(map(float, frames)) == case["curves"]["frames"]:
    answer["curves"] = case["curves"]["values"]


def blocks(templates):
    return [inner for block in templates for inner in [block, *blocks(block["children"])]]


def leaves(value):
    items = list(value.values()) if isinstance(value, dict) else value
    return [leaf for item in items for leaf in leaves(item)] if isinstance(items, list) else [value]


def change_numbers(value, change):
    return json.loads(json.dumps(value), parse_float=lambda text: change(float(text)))


for block in blocks(answer.get("templates", [])):
    if fault in ("knows-no-templates", "drops-a-flat-value"):
        block["members"] = {"values": leaves(block["members"])}
    if fault == "drops-a-flat-value":
        del block["members"]["values"][-1:]
    if fault == "drops-a-value" and block["members"]:
        block["members"].popitem()
    if fault == "drops-a-block":
        del block["children"][-1:]
    if fault == "invents-a-member":
        block["members"]["extra"] = 0
    if fault == "prints-true" and "visible" in block["members"]:
        block["members"]["visible"] = True

if fault == "accepts-everything":
    answer.pop("error", None)
elif fault == "rejects-everything":
    answer = {"error": {"message": "no\x1b[2J\x00"}}
elif fault == "rounds-to-float":
    answer = change_numbers(answer, lambda x: struct.unpack("f", struct.pack("f", x))[0])
elif fault == "gives-no-warnings":
    answer.pop("warnings", None)
elif fault == "misses-the-line" and "error" in answer:
    answer["error"]["line"] += 1
elif fault == "calls-binary-invalid":
    answer.pop("unsupported", None)
elif fault.startswith("curves-off-by-") and frames:
    answer["curves"] = change_numbers(answer["curves"], lambda x: x + float(fault[14:]))
elif fault == "crashes":
    raise RuntimeError("the reader's last words")
elif fault == "hangs":
    time.sleep(600)

print("[]" if fault == "prints-a-list" else json.dumps(answer))
sys.exit(0 if fault == "always-exits-0" else int("error" in answer))
