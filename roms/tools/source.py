"""The ROM's source as blocks of lines, and their sizes as pasmo assembles them."""
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

MAIN = "zx81.asm"
LAYOUT = "layout.asm"
LINE = re.compile(r"(?P<label>[\w.]+)?:?\s*(?P<word>[^\s;]*)\s*(?P<operands>[^;]*?)\s*(?:;;\s*(?P<promise>.*)|;.*)?")
MNEMONICS = set(
    "adc add and bit call ccf cp cpd cpdr cpi cpir cpl daa dec di djnz ei ex exx halt im in inc ind indr ini inir jp jr "
    "ld ldd lddr ldi ldir neg nop or otdr otir out outd outi pop push res ret reti retn rl rla rlc rlca rld rr rra rrc "
    "rrca rrd rst sbc scf set sla sra srl sub xor".split()
)


class Refusal(Exception):
    """The source cannot be made into a ROM. The text says why."""


@dataclass
class Line:
    """A line of source. `offset` is from the start of its block."""

    place: str
    text: str
    label: str
    word: str
    operands: list[str]
    promise: str
    is_code: bool = False
    offset: int = 0

    @property
    def addresses(self) -> list[int]:
        """The operands of an `org $1234`, a `fixed` or a `readable`."""
        return [int(operand[1:], 16) for operand in self.operands if operand.startswith("$")]

    @property
    def is_relative_jump(self) -> bool:
        return self.word in ("jr", "djnz")

    @property
    def goes_on(self) -> bool:
        """Whether the CPU can reach the next line from this one."""
        never = {"raise": 1, "ret": 0, "jp": 1, "jr": 1}  # with this many operands, and so no condition
        return never.get(self.word) != len(self.operands)


@dataclass
class Block:
    """The lines from one `org` to the next."""

    part: str
    lines: list[Line] = field(default_factory=list)
    size: int = 0
    start: int = 0

    @property
    def origin(self) -> str:
        return self.lines[0].operands[0]

    @property
    def pin(self) -> Line | None:
        """The first line that must be at a given address."""
        return next((line for line in self.lines if line.word in ("org", "fixed") and line.addresses), None)


@dataclass
class Source:
    """All the blocks, and the lines before the first, which only define names."""

    definitions: list[Line]
    blocks: list[Block]


def parse(place: str, text: str) -> Line:
    match = LINE.fullmatch(text)
    assert match, "the pattern takes any line"
    operands = [operand.strip() for operand in match["operands"].split(",") if operand]
    return Line(place, text, match["label"] or "", match["word"], operands, match["promise"] or "")


def included(folder: Path) -> Iterator[tuple[str, Line]]:
    """Each line that the main file includes, but for the layout, with the part that it comes under."""
    part = ""
    for heading, file in re.findall(r'^; part: (.+)|^\s+include "(.+)"', (folder / MAIN).read_text(), re.MULTILINE):
        part = heading or part
        if file and file != LAYOUT:
            for number, text in enumerate((folder / file).read_text().splitlines(), 1):
                yield part, parse(f"{file}:{number}", text)


def read(folder: Path) -> Source:
    """Cut the source into blocks, and measure them."""
    source = Source([], [])
    instructions = set(MNEMONICS)
    macros: list[str] = []
    for part, line in included(folder):
        if line.word in ("macro", "irp", "rept"):
            macros.append(line.label)
        elif line.word == "endm":
            macros.pop()
        elif macros:
            instructions |= {macros[0]} if line.word in instructions else set()
            line.word = ""  # it means nothing until the macro is used
        elif line.word == "org":
            source.blocks.append(Block(part))
        line.is_code = line.word in instructions
        (source.blocks[-1].lines if source.blocks else source.definitions).append(line)
    measure(source)
    return source


def measure(source: Source) -> None:
    """Set each size and offset. The blocks have no places yet, so nothing that depends on those is assembled."""
    trial = [(line, line.text) for line in source.definitions]
    for number, block in enumerate(source.blocks):
        first, last = block.lines[0], block.lines[-1]
        trial += [(first, f" org {0 if block.origin.startswith('at.') else block.origin}"), (first, f"mark.{number}:")]
        for index, line in enumerate(block.lines[1:], 1):
            if line.is_code or line.word == "fixed":
                trial.append((line, f"mark.{number}.{index}:"))
            if line.word != "fixed":
                trial.append((line, f"{line.label} dw 0" if line.is_relative_jump else line.text))
        trial.append((last, f"mark.{number}.end:"))

    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / MAIN).write_text("".join(f"{text}\n" for _, text in trial))
        try:
            _, marks = assemble(Path(scratch))
        except Refusal as error:
            placed = re.sub(rf"line (\d+) of file {MAIN}", lambda at: trial[int(at[1]) - 1][0].place, str(error))
            raise Refusal(placed) from None
    for number, block in enumerate(source.blocks):
        start = marks[f"mark.{number}"]
        block.size = marks[f"mark.{number}.end"] - start
        for index, line in enumerate(block.lines):
            line.offset = marks.get(f"mark.{number}.{index}", start) - start


def assemble(folder: Path) -> tuple[bytes, dict[str, int]]:
    """The image and the value of every name, from the main file in the folder."""
    with tempfile.TemporaryDirectory() as scratch:
        image, symbols = Path(scratch) / "image", Path(scratch) / "symbols"
        result = subprocess.run(["pasmo", "--bin", MAIN, image, symbols], cwd=folder, capture_output=True, text=True)
        if result.returncode:
            raise Refusal(f"pasmo: {result.stderr.strip()}")
        names = re.findall(r"(\S+)\s+EQU (\w+)H", symbols.read_text())
        return image.read_bytes(), {name: int(value, 16) for name, value in names}
