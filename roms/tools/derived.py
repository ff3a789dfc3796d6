"""What is written from the placed blocks: the layout, the symbols, and the tables in Rust and in the README."""
import re
from collections import Counter

from source import Block, Line, Refusal

WRITTEN = "Written by tools/pack.py."
FREE = "Free, filled with RET"


def promises(blocks: list[Block], *words: str) -> list[Line]:
    """The lines of those kinds that have a `;;` comment, by address."""
    lines = (line for block in blocks for line in block.lines if line.promise and line.word in words)
    return sorted(lines, key=lambda line: line.addresses)


def sizes(blocks: list[Block], unused: list[range]) -> Counter[str]:
    found: Counter[str] = Counter()
    for block in blocks:
        found[block.part] += block.size
    found[FREE] = sum(map(len, unused))
    return found


def layout(blocks: list[Block], unused: list[range]) -> str:
    named = sorted((block for block in blocks if block.origin.startswith("at.")), key=lambda block: block.start)
    return (
        f"; Where each block goes. {WRITTEN}\n\n"
        + "".join(f"{block.origin:<24}equ ${block.start:04X}\n" for block in named)
        + "\n; What is left over holds RET.\n"
        + "".join(f"        org ${gap.start:04X}\n        ds {len(gap)},$C9\n" for gap in unused)
    )


def symbols(blocks: list[Block], names: dict[str, int]) -> str:
    """The labels alone, without the constants, in pasmo's own format."""
    labels = (line.label for block in blocks for line in block.lines if line.text.startswith(f"{line.label}:"))
    return "".join(f"{label:<32}EQU 0{names[label]:04X}H\n" for label in sorted(labels, key=names.__getitem__))


def rust(blocks: list[Block], names: dict[str, int]) -> str:
    entries = "".join(f"    0x{line.addresses[0]:04X},\n" for line in promises(blocks, "org", "fixed"))
    tables = "".join("    0x{:04X}..=0x{:04X},\n".format(*line.addresses) for line in promises(blocks, "readable"))
    return (
        f"//! Addresses in the image. {WRITTEN}\n\nuse std::ops::RangeInclusive;\n\n"
        f"#[rustfmt::skip]\npub const ENTRY_POINTS: &[u16] = &[\n{entries}];\n\n"
        f"#[rustfmt::skip]\npub const TABLES: &[RangeInclusive<u16>] = &[\n{tables}];\n\n"
        + "".join(f"pub const {name.upper()}: u16 = 0x{names[name]:04X};\n" for name in ("read_byte", "jump_to_code"))
    )


def readme(text: str, blocks: list[Block], unused: list[range]) -> str:
    """The text, with new rows in three of its tables."""

    def files(part: str) -> str:
        return ", ".join(dict.fromkeys(block.lines[0].place.split(".")[0] for block in blocks if block.part == part))

    def row(line: Line) -> tuple[str, ...]:
        return "-".join(dict.fromkeys(f"{address:04X}" for address in line.addresses)), line.promise

    tables: dict[str, list[tuple[str, ...]]] = {
        "Bytes": [(part, files(part), str(size)) for part, size in sizes(blocks, unused).items()],
        "What programs may read": [row(line) for line in promises(blocks, "readable")],
        "What it does": [row(line) for line in promises(blocks, "org", "fixed")],
    }
    for heading, rows in tables.items():
        table = re.search(rf"\| {heading} \|\n\|.*\n((?:\|.*\n)*)", text)
        if not table:
            raise Refusal(f'README.md has no table whose last heading is "{heading}"')
        body = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
        text = text[: table.start(1)] + body + text[table.end(1) :]
    return text
