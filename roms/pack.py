#!/usr/bin/env python3
"""Fit the ROM's movable blocks between its fixed ones, write src/layout.asm, and assemble zx81.rom.

Run it after any change to the source. It needs pasmo, and prints the size of each part.
"""
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "src"
CODE_END = 0x1DFC  # the signature and the font follow
SCRATCH = 0x8000  # where movable blocks are assembled to be measured
ORG = re.compile(r"\s+org (at\.\w+|\$[0-9A-F]{4})$")


@dataclass
class Block:
    """The code from one `org` to the next."""

    file: str
    origin: str
    start: int = 0
    size: int = 0

    @property
    def movable(self) -> bool:
        return self.origin.startswith("at.")


def pasmo(*arguments: Path) -> None:
    if subprocess.run(["pasmo", "--bin", *arguments], cwd=SOURCE).returncode:
        sys.exit(1)


def measure() -> list[Block]:
    """Assemble with each movable block out of the way and a label at both ends of every block."""
    blocks: list[Block] = []
    lines: list[str] = []
    for file in re.findall(r'include "(.+)"', (SOURCE / "zx81.asm").read_text()):
        if file == "layout.asm":
            continue
        first = len(blocks)
        for line in (SOURCE / file).read_text().splitlines():
            if (org := ORG.match(line)) and org[1] != f"${CODE_END:04X}":
                if len(blocks) > first:
                    lines.append(f"block.end{len(blocks) - 1}:")
                block = Block(file, org[1])
                origin = f"{SCRATCH + 0x100 * len(blocks)}" if block.movable else block.origin
                lines += [f" org {origin}", f"block.start{len(blocks)}:"]
                blocks.append(block)
            else:
                lines.append(line)
        if len(blocks) > first:
            lines.append(f"block.end{len(blocks) - 1}:")

    with tempfile.TemporaryDirectory() as folder:
        source, image, symbols = (Path(folder) / name for name in ("all.asm", "all.bin", "all.sym"))
        source.write_text("\n".join(lines) + "\n")
        pasmo(source, image, symbols)
        values = {name: int(value, 16) for name, value in re.findall(r"(\S+)\s+EQU (\w+)H", symbols.read_text())}
    for number, block in enumerate(blocks):
        block.start = values[f"block.start{number}"]
        block.size = values[f"block.end{number}"] - block.start
    return blocks


def gaps(fixed: list[Block]) -> list[range]:
    found: list[range] = []
    free = 0
    for block in sorted(fixed, key=lambda block: block.start) + [Block("font.asm", "", CODE_END)]:
        if block.start < free:
            sys.exit(f"the block before ${block.start:04X} ({block.file}) is {free - block.start} bytes too long")
        found.append(range(free, block.start))
        free = block.start + block.size
    return found


def fullest(blocks: list[Block], room: int) -> list[Block]:
    """The blocks that fill most of the room, large ones preferred."""
    ways: dict[int, list[Block]] = {0: []}
    for block in sorted(blocks, key=lambda block: -block.size):
        for total, chosen in list(ways.items()):
            if total + block.size <= room:
                ways.setdefault(total + block.size, chosen + [block])
    return ways[max(ways)]


def place(blocks: list[Block]) -> list[range]:
    """Give each movable block its start, and return the space left over."""
    waiting = [block for block in blocks if block.movable]
    unused: list[range] = []
    for gap in sorted(gaps([block for block in blocks if not block.movable]), key=len):
        address = gap.start
        for block in fullest(waiting, len(gap)):
            block.start = address
            address += block.size
            waiting.remove(block)
        if address < gap.stop:
            unused.append(range(address, gap.stop))
    if waiting:
        sys.exit("no room for " + ", ".join(f"{block.origin} ({block.size} bytes)" for block in waiting))
    return sorted(unused, key=lambda gap: gap.start)


def main() -> None:
    blocks = measure()
    sizes: Counter[str] = Counter()
    for block in blocks:
        sizes[block.file] += block.size
    print(", ".join(f"{Path(file).stem} {size}" for file, size in sizes.items()))
    print(f"{CODE_END - sizes.total()} bytes free")

    unused = place(blocks)
    movable = sorted((block for block in blocks if block.movable), key=lambda block: block.start)
    (SOURCE / "layout.asm").write_text(
        "; Where each movable block goes. Written by pack.py.\n\n"
        + "".join(f"{block.origin:<24}equ ${block.start:04X}\n" for block in movable)
        + "\n; What is left over holds RET.\n"
        + "".join(f"        org ${gap.start:04X}\n        ds {len(gap)},$C9\n" for gap in unused)
    )
    pasmo(SOURCE / "zx81.asm", SOURCE.parent / "zx81.rom")


if __name__ == "__main__":
    main()
