; The editor's loop and its editing keys. It also serves INPUT.
;
; This is the top level: nothing is on the stack, so ERR_SP points at the return address of whichever
; call it makes. An error in that call just comes back early, with ERR_NR set.

        org at.editor
fresh_line:
        call clear_edit_line
        ld (iy+DF_SZ-SYS),2
relist: call editor.no_error
        call list_from_top
        bit 7,(iy+ERR_NR-SYS)
        jr nz,redraw
        call advance_top
        jr c,relist

; The lower screen grows until the line fits. With little RAM, the rows it takes also free memory.
redraw: call editor.no_error
        call draw_edit_line
        bit 7,(iy+ERR_NR-SYS)
        jr nz,edit
        ld hl,DF_SZ
        ld a,(hl)
        cp 24
        jr nc,edit
        inc (hl)
        jr redraw

edit:   call editor.no_error
        call wait_for_key
        ld (iy+CH_ADD+1-SYS),0  ; no syntax marker now
        call interpret_key
        ld b,a
        sub KEY_UP
        cp 10
        jr c,edit.command
        ld a,b
        call insert
        jr redraw

edit.command:
        ld hl,editing_keys
        call table_entry
        push hl
        call cursor_address
        ret

editor.no_error:
        ld (iy+ERR_NR-SYS),$FF
        res RUNNING,(iy+FLAGS-SYS)
        ret

; Each starts with HL at the cursor, DE = its offset, and Z if that is zero.
editing_keys:
        dw key_up, key_down, key_left, key_right, key_graphics
        dw key_edit, enter, key_rubout, redraw, key_function

        org at.editing_keys
key_rubout:
        jr z,key_left
        push de
        dec hl
        ld bc,1
        call close_gap
        pop de
        or 1
key_left:
        jp z,redraw
        dec de
key_left.moved:
        ld (X_PTR),de
        jp redraw

key_right:
        ld a,(hl)
        cp NEWLINE
        jr z,key_left
        inc de
        jr key_left.moved

key_function:
        ld (iy+MODE-SYS),LETTER+'F'
        jp redraw

key_graphics:
        ld a,(MODE)
        xor LETTER+'G'
        ld (MODE),a
        jp redraw

key_up: ld hl,(E_PPC)
        call find_line
        ex de,hl
        jr key_down.choose
key_down:
        ld hl,(E_PPC)
        inc hl
        call find_line_or_last
key_down.choose:
        bit INPUTTING,(iy+FLAGX-SYS)
        jp nz,redraw
        call line_number_at
        jp nc,relist
        ld (E_PPC),de
        jp relist

key_edit:
        call clear_edit_line
        bit INPUTTING,(iy+FLAGX-SYS)
        call z,recall_line
        jp redraw

        org at.find_line_or_last
find_line_or_last:
        call find_line
        ld a,(hl)
        cp NOT_A_LINE
        ret c
        ex de,hl
        ret
