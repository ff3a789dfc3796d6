; INPUT leaves the interpreter for the editor. When the line has passed its check, take_input carries on.

        org at.input
input:  call target
        call end_statement
        ld a,(PPC+1)
        inc a
        jr z,input.direct
        ld hl,(S_POSN)
        ld (INPUT_POSN),hl
        ld bc,2
        call check_room
        call clear_edit_line
        ld hl,DF_SZ
        ld a,(hl)
        cp 2
        jr nc,input.prompt
        ld (hl),2               ; a program may have taken the lower screen for itself
input.prompt:
        bit NUMERIC,(iy+FLAGX-SYS)
        jr nz,input.edit
        ld a,QUOTE
        call insert
        call insert
        dec (iy+X_PTR-SYS)
input.edit:
        set INPUTTING,(iy+FLAGX-SYS)
        pop hl
        jp redraw
input.direct:
        raise DIRECT_INPUT

take_input:
        res INPUTTING,(iy+FLAGX-SYS)
        call clear_lower_screen
        ld (iy+DF_SZ-SYS),2
        ld bc,(INPUT_POSN)
        call locate
        set RUNNING,(iy+FLAGS-SYS)
        call start_of_edit_line
        cp TOKEN_STOP
        jp z,raise_break
        call matching_expression
        jp assign
