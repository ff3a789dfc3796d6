; The print position. It is kept twice: DF_CC is its address, and S_POSN its row and column.
;
; Those count down, so that a DEC finds the edge: in BC, B is 24 for the top row and 1 for the bottom one,
; and C is ROW_START for the first column and 1 after the last.

        org $08F5               ;; PRINT AT row B, column C, both from 0
print_at:
        ld a,ROWS-1
        sub b
        jp c,raise_out_of_range
        inc a
        ld b,a
        call check_row
        ld a,c
        cp COLUMNS
        jp nc,raise_out_of_range
        jr set_column.row

; Goes on to column A, in the next row if this one is past it.
tab_to: ld c,a
        call print_column
        scf
        sbc a,c                 ; no carry if it is past
        ld a,NEWLINE
        call nc,print_char
        ld b,(iy+S_POSN+1-SYS)
        bit TO_PRINTER,(iy+FLAGS-SYS)
        call z,check_row

; Moves to column C of the screen's row, or of the printer's buffer.
set_column:
        ld b,(iy+S_POSN+1-SYS)
        set AFTER_SPACE,(iy+FLAGS-SYS)
set_column.row:
        bit TO_PRINTER,(iy+FLAGS-SYS)
        jr nz,set_column.printer
        ld a,ROW_START
        sub c
        ld c,a
        jp locate
set_column.printer:
        ld a,low PRBUFF
        add a,c
        ld (PR_CC),a
        ret

; Report 5 if row B is in the lower screen.
        org at.check_row
check_row:
        ld a,(DF_SZ)
        cp b
        ret c
        raise SCREEN_FULL

; A = the column of the screen or printer, 0 to 32. Keeps the other registers.
        org at.print_column
print_column:
        ld a,ROW_START
        sub (iy+S_POSN-SYS)
        bit TO_PRINTER,(iy+FLAGS-SYS)
        ret z
        ld a,(PR_CC)
        and ~(1<<BUFFER_EMPTY)
        sub low PRBUFF
        ret

; Moves the print position to the start of row B, or to BC, padding a short row with spaces. HL = DF_CC.
; Keeps DE. Rows are counted from the end, which also suits programs that cut some off the top.
        org at.locate
start_row:
        ld c,ROW_START
locate: ld (S_POSN),bc
        inc b
        ld hl,(VARS)
        ld a,NEWLINE
locate.back:
        dec hl
        cp (hl)
        jr nz,locate.back
        djnz locate.back
        inc hl
        ld a,ROW_START+1
        sub c
        ld c,a                  ; BC = the column, from 1
        ld a,NEWLINE
        cpir                    ; stops early, with parity even, if the row is BC too short
        dec hl
        call pe,open_gap
        call clear_bytes
        ld (DF_CC),hl
        ret

; Steps HL past the next NEWLINE. Keeps BC and DE.
        org at.skip_row
skip_row:
        ld a,(hl)
        inc hl
        cp NEWLINE
        jr nz,skip_row
        ret
