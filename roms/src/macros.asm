; Names for the restarts, and checks made while assembling.

; Stops with a report: goes back to the address that ERR_SP points at.
raise   macro report
        rst $08
        db report-1
        endm

; Prints the character in A. Keeps A, BC, DE and HL.
emit    macro
        rst $10
        endm

; A = the character of BASIC at CH_ADD, spaces skipped; HL = CH_ADD.
this_char macro
        rst $18
        endm

; Steps CH_ADD on, then as this_char.
next_char macro
        rst $20
        endm

; The bytes that follow are calculator operations: see calculator.asm.
script  macro
        rst $28
        endm

; Spends about `time` T-states and changes nothing. A type-in game has no clock but the interpreter,
; so each operation is padded to what it costs on Sinclair's ROM.
pace    macro time
        rst $30
        db (time-PACE_CALL+PACE_STEP/2)/PACE_STEP
        endm
PACE_CALL equ 98
PACE_STEP equ 54

; The same, for thousands of T-states. Changes B.
long_pace macro thousands
        ld b,thousands/2
        call long_delay
        endm

; Marks an address that programs rely on, in the middle of a block.
fixed   macro address
        if $ != address
        .error A fixed address has moved
        endif
        endm
