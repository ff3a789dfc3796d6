; The editor's loop and its editing keys. It also serves INPUT.
;
; This is the top level: nothing is on the stack, so ERR_SP points at the return address of whichever
; call it makes. An error in that call just comes back early, with ERR_NR set. That is how a listing ends
; when the screen is full, and how a key is refused when memory is.

        org at.editor
fresh_line:
        call clear_edit_line
        ld (iy+DF_SZ-SYS),LOWER_ROWS
relist: call editor.no_error
        call list_from_top
        bit NO_ERROR,(iy+ERR_NR-SYS)
        jr nz,redraw
        call advance_top
        jr c,relist

; The lower screen grows until the line fits. With little RAM, the rows it takes also free memory.
redraw: call editor.no_error
        call draw_edit_line
        bit NO_ERROR,(iy+ERR_NR-SYS)
        jr nz,edit
        ld hl,DF_SZ
        ld a,(hl)
        cp ROWS
        jr nc,edit
        inc (hl)
        jr redraw

; ERR_NR keeps a report's code until the next key. Display drivers watch it, to go back to text.
edit:   call wait_for_key
        call editor.no_error
        ld (iy+CH_ADD+1-SYS),0  ; outside the line: no syntax marker now
        call interpret_key
        ld b,a
        sub KEY_UP
        cp EDITING_KEYS
        jr c,edit.command
        ld a,b
        call insert
        jr redraw

edit.command:
        ld hl,editing_keys
        call table_entry
        push hl
        jp cursor_address       ; which returns to the key's routine

        org at.no_error
editor.no_error:
        ld (iy+ERR_NR-SYS),ALL_WELL
        res RUNNING,(iy+FLAGS-SYS)
        ret

; By code, from KEY_UP. Each starts with HL at the cursor, DE = its offset, and Z if that is zero.
        org at.editing_keys
editing_keys:
        dw key_up, key_down, key_left, key_right, key_graphics
        dw key_edit, enter, key_rubout, redraw, key_function

        org at.key_rubout
key_rubout:
        jr z,key_done
        push de
        dec hl
        ld bc,1
        call close_gap
        pop de
        or 1                    ; clears Z
key_left:
        jr z,key_done
        dec de
key_left.moved:
        ld (X_PTR),de
key_done:
        jp redraw

key_right:
        ld a,(hl)
        cp NEWLINE
        jr z,key_done
        inc de
        jr key_left.moved

key_function:
        ld a,LETTER+'F'
        jr key_graphics.set
key_graphics:                   ; turns the mode on or off
        ld a,(MODE)
        xor LETTER+'G'
key_graphics.set:
        ld (MODE),a
        jr key_done

; Up and down move the program cursor. EDIT fetches its line.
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
        jr nz,key_done
        call line_number_at
        jr nc,key_down.show     ; there is no program
        ld (E_PPC),de
key_down.show:
        jp relist

key_edit:
        call clear_edit_line
        bit INPUTTING,(iy+FLAGX-SYS)
        call z,recall_line
        jr key_done
