; The line being typed. It is at E_LINE, ends with a NEWLINE, and X_PTR holds the cursor's offset in it.

; A = the cursor's letter. Unless MODE says otherwise, it is K where a statement may start: while there is
; nothing but a line number, and again after THEN.
        org at.cursor_letter
cursor_letter:
        ld a,(MODE)
        or a
        ret nz
        call cursor_address
        inc de
cursor_letter.back:
        dec de
        ld a,d
        or e
        jr z,cursor_letter.start
        dec hl
        ld a,(hl)
        cp LETTER_A
        jr c,cursor_letter.back ; digits and signs change nothing
        cp TOKEN_THEN
        jr cursor_letter.choose
cursor_letter.start:
        bit INPUTTING,(iy+FLAGX-SYS)
cursor_letter.choose:
        ld a,LETTER+'K'
        ret z
        inc a                   ; L
        ret

; HL = the address of the cursor; DE = its offset, with Z if that is zero.
        org at.cursor_address
cursor_address:
        ld de,(X_PTR)
        ld hl,(E_LINE)
        add hl,de
        ld a,d
        or e
        ret

; Types the code in A. Keeps A.
        org at.insert
insert: push af
        call cursor_address
        call open_byte
        pop af
        ld (hl),a
        inc de
        ld (X_PTR),de
        ret

        org at.clear_edit_line
clear_edit_line:
        ld hl,0
        ld (X_PTR),hl
        ld (iy+MODE-SYS),h
        ld (iy+CH_ADD+1-SYS),h  ; no syntax marker
        ld hl,(E_LINE)
        ld (hl),NEWLINE
        inc hl
        jp clear_above_hl

; Blanks the lower screen and moves to its second row: the first keeps it apart from the listing.
        org at.clear_lower_screen
clear_lower_screen:
        ld b,(iy+DF_SZ-SYS)
        push bc
        call clear_rows
        pop bc
        dec b
        jp start_row

; Shows the line, with the cursor at X_PTR and an inverse S at CH_ADD. BC is the offset reached: an address
; would not do, since the line moves whenever a short row grows.
        org at.draw_edit_line
draw_edit_line:
        call clear_lower_screen
        set AFTER_SPACE,(iy+FLAGS-SYS)
        ld bc,0
draw_edit_line.next:
        ld hl,(X_PTR)
        or a
        sbc hl,bc
        jr nz,draw_edit_line.marker
        call cursor_letter
        ld e,(iy+FLAGS-SYS)
        or INVERSE
        emit
        ld (iy+FLAGS-SYS),e     ; the cursor does not alter the spacing of keywords
draw_edit_line.marker:
        ld hl,(E_LINE)
        add hl,bc
        ld a,(hl)
        push af
        ld de,(CH_ADD)
        or a
        sbc hl,de
        ld a,LETTER+'S'+INVERSE
        call z,print_char
        pop af
        cp NEWLINE
        ret z
        call print_code
        inc bc
        jr draw_edit_line.next

; Copies line E_PPC into the empty edit line. Its four digits take the place of its four header bytes. They
; are printed and then copied from the screen, which saves a second routine for spelling numbers.
        org at.recall_line
recall_line:
        call clear_lower_screen
        ld hl,(E_PPC)
        call find_line_or_last
        call line_number_at
        ret nc
        ld a,d
        or e
        ret z                   ; programs hide their code in line 0 because it cannot be edited
        call print_line_number
        dec hl
        call next_item
        dec bc                  ; the edit line has a NEWLINE already
        ex de,hl
        ld hl,(E_LINE)
        call open_gap
        push hl
        ex de,hl
        ldir
        pop de
        ld hl,(DF_CC)
        ld c,LINE_HEADER
        ld (X_PTR),bc
        or a
        sbc hl,bc
        ldir

; The values that checking hid in the line must go before it is edited again.
strip_hidden_numbers:
        ld hl,(E_LINE)
strip_hidden_numbers.next:
        ld a,(hl)
        cp NEWLINE
        ret z
        inc hl
        cp HIDDEN_NUMBER
        jr nz,strip_hidden_numbers.next
        dec hl
        ld bc,1+VALUE
        call close_gap
        jr strip_hidden_numbers.next
