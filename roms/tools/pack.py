#!/usr/bin/env python3
"""Fit the ROM's movable blocks between its fixed ones, assemble it, and write all that is derived from it.

Run it after any change to the source. It needs pasmo, and prints the size of each part.
"""
import argparse
import sys
from pathlib import Path

import derived
from source import LAYOUT, Block, Refusal, assemble, read

ROM_SIZE = 0x2000


def check_ends(blocks: list[Block]) -> None:
    """Refuse code that would depend on which block happens to lie next to it."""
    homes = {line.label: block for block in blocks for line in block.lines if line.label}
    for block in blocks:
        code = [line for line in block.lines if line.is_code]
        if code and code[-1].goes_on:
            raise Refusal(f"{code[-1].place}: the block falls through into whatever follows it")
        for line in code:
            target = homes.get(line.operands[-1], block) if line.is_relative_jump else block
            if target is not block and not (target.pin and block.pin):
                raise Refusal(f"{line.place}: a relative jump between blocks, of which one may move")


def gaps(pinned: list[Block]) -> list[range]:
    found: list[range] = []
    free, last = 0, ""
    for block in sorted(pinned, key=lambda block: block.start):
        if block.start < free:
            raise Refusal(f"{last}: the block runs {free - block.start} bytes into that at {block.lines[0].place}")
        found.append(range(free, block.start))
        free, last = block.start + block.size, block.lines[0].place
    return found + [range(free, ROM_SIZE)]


def fullest(blocks: list[Block], room: int) -> list[Block]:
    """The blocks that fill most of the room, large ones preferred."""
    ways: dict[int, list[Block]] = {0: []}
    for block in sorted(blocks, key=lambda block: -block.size):
        for total, chosen in list(ways.items()):
            if total + block.size <= room:
                ways.setdefault(total + block.size, chosen + [block])
    return ways[max(ways)]


def place(blocks: list[Block]) -> list[range]:
    """Give each block its start, and return the space left over. Small gaps go first, as few blocks suit them."""
    for block in blocks:
        if block.pin:
            block.start = block.pin.addresses[0] - block.pin.offset
    waiting = [block for block in blocks if not block.pin]
    unused: list[range] = []
    for gap in sorted(gaps([block for block in blocks if block.pin]), key=len):
        address = gap.start
        for block in fullest(waiting, len(gap)):
            block.start = address
            address += block.size
            waiting.remove(block)
        if address < gap.stop:
            unused.append(range(address, gap.stop))
    if waiting:
        names = ", ".join(f"{block.origin} ({block.size} bytes)" for block in waiting)
        raise Refusal(f"no room for {names}; {sum(map(len, unused))} bytes are free, in {len(unused)} gaps")
    return sorted(unused, key=lambda gap: gap.start)


def pack(folder: Path) -> tuple[list[Block], list[range]]:
    """Place the blocks of the source in the folder, and write its layout."""
    blocks = read(folder).blocks
    check_ends(blocks)
    unused = place(blocks)
    (folder / LAYOUT).write_text(derived.layout(blocks, unused))
    return blocks, unused


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    roms = Path(__file__).resolve().parents[1]
    blocks, unused = pack(roms / "src")
    image, names = assemble(roms / "src")
    (roms / "zx81.rom").write_bytes(image)
    (roms / "zx81.sym").write_text(derived.symbols(blocks, names))
    (roms / "addresses.rs").write_text(derived.rust(blocks, names))
    readme = roms / "README.md"
    readme.write_text(derived.readme(readme.read_text(), blocks, unused))
    print(", ".join(f"{part} {size}" for part, size in derived.sizes(blocks, unused).items()))


if __name__ == "__main__":
    try:
        main()
    except (Refusal, OSError) as error:
        sys.exit(f"pack.py: {error}")
