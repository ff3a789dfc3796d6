; A free ROM for the Sinclair ZX81.   pasmo --bin zx81.asm ../zx81.rom
;
; Programs call into the ROM at addresses scattered all over it, so the source is cut into blocks.
; A block that starts `org $1234` must be there. One that starts `org at.name` may go anywhere, and
; pack.py finds it a gap. Code never runs or jumps relative from one block into another.
;
; Throughout: IY points at the system variables, and IX and AF' belong to the display.

        include "macros.asm"
        include "codes.asm"
        include "system_variables.asm"
        include "layout.asm"

; The machine
        include "start.asm"
        include "pace.asm"
        include "display.asm"
        include "keyboard.asm"
        include "key_meanings.asm"
        include "tape.asm"
        include "printer.asm"
        include "memory.asm"

; Screen and editor
        include "screen.asm"
        include "text.asm"
        include "listing.asm"
        include "editor.asm"
        include "edit_line.asm"
        include "entry.asm"

; Statements
        include "run.asm"
        include "statements.asm"
        include "syntax.asm"
        include "flow.asm"
        include "loops.asm"
        include "print.asm"
        include "plot.asm"
        include "assign.asm"
        include "input.asm"
        include "dim.asm"

; Expressions
        include "expression.asm"
        include "variables.asm"
        include "strings.asm"
        include "functions.asm"

; Numbers
        include "calculator.asm"
        include "arithmetic.asm"
        include "integers.asm"
        include "maths.asm"
        include "number_in.asm"
        include "number_out.asm"

        include "font.asm"
