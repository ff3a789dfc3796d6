#!/usr/bin/env python3
"""Time the BASIC of each row of src/pace.asm on our ROM and on Sinclair's, which is run as a black box.

It prints both times, and fails if any of ours is out by more than 5%. With --fit, it first sets each row's rounds to
bring ours nearest; run pack.py afterwards.
"""
import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from source import Refusal, assemble

SOURCE = Path(__file__).resolve().parents[1] / "src"
TABLE = SOURCE / "pace.asm"
ROW = re.compile(r"^(PACE\.\w+) +equ +(\d+) ; +\d+ +(.+)$", re.MULTILINE)
ROUNDS = range(1, 256)
TOLERANCE = 0.05

# In FAST mode, so that no time goes to the display. 16507 is a spare byte, here a RET for USR.
SET_UP = [
    "FAST",
    "CLS",
    "LET A=1",
    "LET B=7",
    "LET C=12.345",
    "LET N=-2.5",
    'LET A$="ABCDEFGHIJ"',
    'LET B$="5"',
    "DIM V(3)",
    "POKE 16507,201",
    "RAND 1",
    "FOR I=1 TO 1",
]


def t_states(rounds: int) -> int:
    """How long a pace lasts: see src/delay.asm."""
    return 137 + 15 * rounds + 13 * rounds * (rounds + 1) // 2


@dataclass
class Row:
    """One pace, and the BASIC that measures it."""

    name: str
    rounds: int
    basic: str

    def write(self, rounds: int) -> None:
        self.rounds = rounds
        text = f"{self.name:<21}equ {rounds:>5} ; {t_states(rounds):>6}    {self.basic}"
        TABLE.write_text(ROW.sub(lambda row: text if row[1] == self.name else row[0], TABLE.read_text()))


@dataclass
class Stopwatch:
    """Times BASIC with `zx81 profile`."""

    zx81: str
    scratch: Path

    def time(self, basic: str, rom: Path) -> int:
        timed = basic.split(" | ")
        listing = self.scratch / "timed.bas"
        listing.write_text("".join(f"{number} {text}\n" for number, text in enumerate(SET_UP + timed + ["STOP"], 1)))
        command = [self.zx81, "profile", str(listing), "--rom", str(rom), "--seconds", "3", "--json"]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode:
            raise Refusal(result.stderr.strip())
        times = {line["line"]: int(line["t_states"]) for line in json.loads(result.stdout)["lines"]}
        first, stop = len(SET_UP) + 1, len(SET_UP) + len(timed) + 1
        if stop not in times:
            raise Refusal(f"{basic} did not run to its end on {rom}")
        return sum(times[number] for number in range(first, stop))

    def time_ours(self, basic: str) -> int:
        """On the source as it now stands."""
        rom = self.scratch / "ours.rom"
        rom.write_bytes(assemble(SOURCE)[0])
        return self.time(basic, rom)


def fit(row: Row, wanted: int, stopwatch: Stopwatch) -> None:
    """The time is a straight line in the pace's length, whose slope is how often the BASIC meets it."""
    times: list[int] = []
    for rounds in (10, 1):
        row.write(rounds)
        times.append(stopwatch.time_ours(row.basic))
    meetings = round((times[0] - times[1]) / (t_states(10) - t_states(1)))
    if not meetings:
        raise Refusal(f"{row.basic} never meets {row.name}")
    length = t_states(1) + (wanted - times[1]) / meetings
    row.write(min(ROUNDS, key=lambda rounds: abs(t_states(rounds) - length)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zx81", help="the emulator")
    parser.add_argument("original", type=Path, help="an image of Sinclair's ROM")
    parser.add_argument("--fit", action="store_true", help="rewrite src/pace.asm")
    arguments = parser.parse_args()

    rows = [Row(name, int(rounds), basic) for name, rounds, basic in ROW.findall(TABLE.read_text())]
    errors: list[float] = []
    print(f"{'':<21}{'original':>9}{'ours':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        stopwatch = Stopwatch(arguments.zx81, Path(scratch))
        for row in rows:
            wanted = stopwatch.time(row.basic, arguments.original)
            if arguments.fit:
                fit(row, wanted, stopwatch)
            found = stopwatch.time_ours(row.basic)
            errors.append(found / wanted - 1)
            print(f"{row.name:<21}{wanted:>9}{found:>9}{errors[-1]:>+8.1%}")
    if max(map(abs, errors)) > TOLERANCE:
        raise Refusal(f"some are out by more than {TOLERANCE:.0%}")


if __name__ == "__main__":
    try:
        main()
    except (Refusal, OSError) as error:
        sys.exit(f"pace.py: {error}")
