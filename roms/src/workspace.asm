; The workspace, from E_LINE to STKBOT. It holds the line being typed, and the strings that an expression
; makes. Nothing there is freed singly: it is all dropped between one line and the next.

; Copies BC bytes from DE to the end of the workspace, and points DE at the copy. Keeps BC.
        org at.to_workspace
to_workspace:
        push de
        call reserve
        pop hl
        push de
        push bc
        call copy_bytes
        pop bc
        pop de
        ret

; Adds BC bytes at the end of the workspace. DE = the first, HL = the last. Keeps BC.
        org at.reserve
reserve:
        ld hl,(STKBOT)
        call open_gap
        ld d,h
        ld e,l
        add hl,bc
        ld (STKBOT),hl
        dec hl
        ret

; CLEAR: empties the variables, and all that is above them.
        org $149A               ;; CLEAR
clear:  ld hl,(VARS)
        fixed $149D             ;; End the variables at HL, and empty all that is above them
        ld (hl),END_OF_VARIABLES
        inc hl
        ld (E_LINE),hl
clear_workspace:
        ld hl,(E_LINE)
clear_above_hl:
        ld (STKBOT),hl
clear_calculator:
        ld hl,(STKBOT)
        ld (STKEND),hl
        ld hl,MEMBOT            ; machine code may have moved the memories
        ld (MEM),hl
        ret
