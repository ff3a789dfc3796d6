; Statements that choose the next line. They do it by setting NXTLIN.

GOTO_LIMIT    equ $F000
END_OF_GOSUBS equ $3E           ; a high byte that no line number has, at the bottom of the GOSUB stack
GOSUB_ROOM    equ 20            ; the report needs room too

        org at.goto
run:    call goto
        jp clear

cont:   ld bc,(OLDPPC)

; Goes to line BC, or to the first one after it.
goto:   ld a,b
        cp high GOTO_LIMIT
        jp nc,raise_out_of_range
        cp NOT_A_LINE
        jr c,goto.find
        ld bc,NOT_A_LINE*256    ; past every line, but not past the display file's NEWLINE
goto.find:
        call find_line.bc
        ld (NXTLIN),hl
rem:    ret

; The GOSUB stack is the bottom of the machine stack. The number of the line to come back to goes under
; the statement's own return address, and ERR_SP follows that.
gosub:  push bc
        ld bc,GOSUB_ROOM
        call check_room
        pop bc
        ld de,(PPC)
        inc de
        pop hl
        push de
gosub.go:
        push hl
        ld (ERR_SP),sp
        jr goto

return: pop hl
        pop bc
        ld a,b
        cp END_OF_GOSUBS
        jr nz,gosub.go
        push bc                 ; leave the stack as it was
        push hl
        raise NO_GOSUB

        org at.stop
stop:   raise STOPPED

; While checking, what follows THEN is always parsed.
        org at.if_then
if_then:
        pace PACE.if
        call number_expression
        ld a,TOKEN_THEN
        call expect
        bit RUNNING,(iy+FLAGS-SYS)
        jr z,if_then.true
        call drop
        ret z
if_then.true:
        jp statement
