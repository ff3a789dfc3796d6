; Statements that choose the next line.

        org at.goto
run:    call goto
        jp clear

cont:   ld bc,(OLDPPC)
goto:   ld a,b
        cp $F0
        jp nc,raise_out_of_range
        cp NOT_A_LINE
        jr c,goto.find
        ld bc,NOT_A_LINE*256    ; past every line
goto.find:
        call find_line.bc
        ld (NXTLIN),hl
rem:    ret

; The number of the line to come back to goes under the statement's own return address.
gosub:  push bc
        ld bc,20                ; the report needs room too
        call check_room
        pop bc
        ld de,(PPC)
        inc de
        pop hl
        push de
        push hl
        ld (ERR_SP),sp
        jr goto

return: pop hl
        pop bc
        ld a,b
        cp END_OF_GOSUBS
        jr z,return.none
        push hl
        ld (ERR_SP),sp
        jr goto
return.none:
        push bc
        push hl
        raise NO_GOSUB

        org at.stop
stop:   raise STOPPED

        org at.if_then
if_then:
        pace 400
        call number_expression
        ld a,TOKEN_THEN
        call expect
        bit RUNNING,(iy+FLAGS-SYS)
        call nz,if_then.test
        jp statement
if_then.test:
        call drop
        ret nz
        pop hl
        ret
