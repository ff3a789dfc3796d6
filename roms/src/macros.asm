; Names for the restarts, which are calls of one byte, and notes for the packer.

; Stops with a report: goes back to the address that ERR_SP points at.
raise   macro report
        rst $08
        db report-1
        endm

; Prints the character in A. Keeps A, BC, DE and HL.
emit    macro
        rst $10
        endm

; A = the character of BASIC at CH_ADD, spaces skipped; HL = CH_ADD. Keeps BC and DE.
this_char macro
        rst $18
        endm

; Steps CH_ADD on, then as this_char.
next_char macro
        rst $20
        endm

; The bytes that follow are for the calculator: see calculator.asm.
script  macro
        rst $28
        endm

; Spends time and changes nothing: see delay.asm, and pace.asm for the lengths.
pace    macro rounds
        rst $30
        db rounds
        endm

; This point of a block must be at the address.
fixed   macro address
        if $ != address
        .error A fixed address has moved
        endif
        endm

; Programs may read the bytes from `first` to `last`.
readable macro first, last
        endm
