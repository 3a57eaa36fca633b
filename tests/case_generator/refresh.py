"""Compares the corpus's generated topics with fresh ones, or replaces them."""
import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TOPICS = "*/generated-*"


def read_topics(corpus):
    return {path.relative_to(corpus).as_posix(): path.read_bytes()
            for path in corpus.glob(TOPICS + "/*")}


def replace_topics(corpus, fresh):
    for topic in list(corpus.glob(TOPICS)):
        shutil.rmtree(topic)
    for topic in fresh.glob(TOPICS):
        shutil.copytree(topic, corpus / topic.relative_to(fresh))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace them")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("generator", nargs=argparse.REMAINDER, help="the case_generator command")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder)
        for verdict in ("valid", "invalid"):
            (fresh / verdict).mkdir()
        if subprocess.run([*arguments.generator, folder]).returncode != 0:
            return 1
        if arguments.write:
            replace_topics(arguments.corpus, fresh)
        old, new = read_topics(arguments.corpus), read_topics(fresh)
    stale = sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
    if stale:
        print(*stale[:20], sep="\n")
        print(f"{len(stale)} files are not current: build the target update_corpus")
    return bool(stale)


if __name__ == "__main__":
    sys.exit(main())
