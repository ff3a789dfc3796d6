; INPUT is a LET in two halves. The first finds the target and leaves the interpreter for the editor. When
; the typed line has passed its check, `enter` calls the second, which works it out as an expression.

        org at.input
input:  call target
        call end_statement
        ld a,(PPC+1)
        inc a                   ; Z for DIRECT: the command itself is in the edit line
        jr z,input.direct
        ld hl,(S_POSN)
        ld (T_ADDR),hl
        ld bc,2                 ; for the quotes. Once in the editor, it is too late for a report
        call check_room
        call clear_edit_line
        ld hl,DF_SZ
        ld a,(hl)
        cp LOWER_ROWS
        jr nc,input.prompt
        ld (hl),LOWER_ROWS      ; a program may have taken the lower screen for itself
input.prompt:
        bit NUMERIC,(iy+FLAGX-SYS)
        jr nz,input.edit
        ld a,QUOTE              ; a string is typed between two quotes
        call insert
        call insert
        dec (iy+X_PTR-SYS)
input.edit:
        set INPUTTING,(iy+FLAGX-SYS)
        pop hl                  ; the return to after_statement: the editor runs on an empty stack
        jp redraw
input.direct:
        raise DIRECT_INPUT

        org at.take_input
take_input:
        res INPUTTING,(iy+FLAGX-SYS)
        call clear_lower_screen
        ld (iy+DF_SZ-SYS),LOWER_ROWS
        ld bc,(T_ADDR)          ; printing goes on where it left off
        call locate
        set RUNNING,(iy+FLAGS-SYS)
        call start_of_edit_line
        cp TOKEN_STOP
        jp z,raise_break
        call matching_expression
        jp assign
