; A free ROM for the Sinclair ZX81.   pasmo --bin zx81.asm ../zx81.rom
;
; The machine is a Z80 at 3.25 MHz, this ROM at 0, RAM from $4000, and one logic chip, the ULA, that
; turns bytes into pixels and reads the keys and the tape. Everything else, even the TV's sync, is here.
; The files below are in the order in which they are best read.
;
; Programs call into the ROM at addresses scattered all over it, so the source is cut into blocks, each
; from one `org` to the next. Code never runs on from one block into another.
;
;   org $1234       the block starts there
;   org at.name     tools/pack.py finds it a gap, and notes the place in layout.asm
;   fixed $1234     this point of the block is there
;   ;; text         on such a line: programs may rely on the address. README.md and the Rust crate
;                   get their lists from these
;
; Throughout:
;   - IY points at the system variables. IX and AF' belong to the display, which may need them at any
;     moment, and pushes up to 14 bytes.
;   - A routine may change any other register, of either set, unless its comment says that it keeps it.
;   - `or a` clears carry before an SBC, and `inc r / dec r` tests a register without touching A or carry.
;   - `sbc a,a` turns carry into $FF or 0, with no branch.

        include "macros.asm"
        include "codes.asm"
        include "system_variables.asm"
        include "layout.asm"

; part: Start-up, delays
        include "start.asm"
        include "pace.asm"
        include "delay.asm"

; part: Display
        include "display.asm"
        include "frame.asm"
        include "modes.asm"

; part: Keyboard
        include "keyboard.asm"
        include "key_meanings.asm"

; part: Tape and printer
        include "save.asm"
        include "load.asm"
        include "printer.asm"

; part: Memory
        include "memory.asm"
        include "workspace.asm"
        include "items.asm"

; part: Screen, keywords, listings
        include "characters.asm"
        include "position.asm"
        include "screen.asm"
        include "text.asm"
        include "keywords.asm"
        include "line_numbers.asm"
        include "listing.asm"

; part: Editor
        include "editor.asm"
        include "edit_line.asm"
        include "entry.asm"

; part: Interpreter
        include "run.asm"
        include "statements.asm"
        include "syntax.asm"

; part: Statements
        include "flow.asm"
        include "loops.asm"
        include "print.asm"
        include "plot.asm"
        include "assign.asm"
        include "input.asm"
        include "dim.asm"

; part: Calculator
        include "stack.asm"
        include "literals.asm"
        include "calculator.asm"

; part: Expressions
        include "expression.asm"
        include "operands.asm"
        include "variables.asm"
        include "arrays.asm"
        include "slices.asm"
        include "strings.asm"
        include "logic.asm"
        include "functions.asm"

; part: Arithmetic
        include "unpacked.asm"
        include "add.asm"
        include "multiply.asm"
        include "integers.asm"

; part: Mathematical functions
        include "fraction.asm"
        include "angles.asm"
        include "powers.asm"

; part: Numbers as text
        include "number_in.asm"
        include "decimal.asm"
        include "number_out.asm"

; part: Font and marks
        include "marks.asm"
        include "font.asm"
