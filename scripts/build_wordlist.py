"""Rebuild the word game's dictionary from Debian's `scowl` package.

    sudo apt-get install scowl && python scripts/build_wordlist.py

The same SCOWL release always gives the same lists. Those shipped come from 2020.12.07.
"""

import argparse
import gzip
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "worker" / "games" / "words" / "data"
# SCOWL's levels run from the most common words to the rarest.
COMMON_LEVELS = (10, 20)
UNCOMMON_LEVELS = (35, 40, 50, 55, 60)
PLURALS_OF_LETTERS = {b"cs", b"gs", b"ks", b"ls", b"ms", b"rs", b"ts"}
PLAYABLE = re.compile(rb"[a-z]{2,}")


def words_at(scowl: Path, levels: Iterable[int]) -> set[bytes]:
    files = [
        scowl / f"{spelling}-words.{level}"
        for spelling in ("english", "american")
        for level in levels
    ]
    entries = (entry for file in files for entry in file.read_bytes().splitlines())
    return set(filter(PLAYABLE.fullmatch, entries)) - PLURALS_OF_LETTERS


def write(file: Path, words: set[bytes]) -> None:
    file.write_bytes(gzip.compress(b"".join(word + b"\n" for word in sorted(words)), mtime=0))
    print(f"{file.name}: {len(words):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the word game's dictionary from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--copyright", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument("--out", type=Path, default=DATA)
    paths = parser.parse_args()
    try:
        common = words_at(paths.scowl, COMMON_LEVELS)
        uncommon = words_at(paths.scowl, UNCOMMON_LEVELS) - common
        paths.out.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(paths.copyright, paths.out / "SCOWL-copyright.txt")
    except FileNotFoundError as error:
        parser.exit(1, f"{error.filename} is missing. Is Debian's scowl package installed?\n")
    write(paths.out / "common.txt.gz", common)
    write(paths.out / "uncommon.txt.gz", uncommon)


if __name__ == "__main__":
    main()
