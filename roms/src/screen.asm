; The display file: a NEWLINE, then 24 rows of up to 32 characters, each ended by a NEWLINE.
;
; A position is kept in BC as in S_POSN: B counts rows down from 24 and C columns down from 33.

FULL_SCREEN_RAM equ $4D00       ; with less than this, rows are kept as short as they can be

        org $0010
        jp print_char

        org at.print_char
print_char:
        exx
        push hl
        ld d,a
        call print_char.route
        ld a,d
        pop hl
        exx
        ret

print_char.printer:
        push de
        call printer_char
        pop de
        ret
print_char.route:
        ld hl,FLAGS
        or a
        jr z,print_char.device
        res AFTER_SPACE,(hl)
print_char.device:
        bit TO_PRINTER,(hl)
        jr nz,print_char.printer
print_char.screen:
        ld bc,(S_POSN)
        ld a,(DF_SZ)
        cp b
        jr z,raise_screen_full
        inc b
        dec b
        jr z,raise_screen_full
        ld a,d
        cp NEWLINE
        jr z,print_char.new_row
        dec c
        jr nz,print_char.fits
        dec b                   ; the row is full
        ld c,33
        ld (S_POSN),bc
        ld hl,(DF_CC)
        call skip_row
        ld (DF_CC),hl
        jr print_char.screen
print_char.fits:
        ld hl,(DF_CC)
        ld a,(hl)
        cp NEWLINE
        call z,open_cell
        ld (hl),d
        inc hl
        ld (DF_CC),hl
        dec (iy+S_POSN-SYS)
        ret

print_char.new_row:
        set AFTER_SPACE,(iy+FLAGS-SYS)
        dec b
        jp start_row

; Makes a short row one longer.
open_cell:
        pace 480
        jp open_byte

raise_screen_full:
        raise SCREEN_FULL

; PRINT AT row B, column C, both from 0.
        org $08F5
print_at:
        ld a,23
        sub b
        jp c,raise_out_of_range
        inc a
        ld b,a
        call check_row
        ld a,c
        cp 32
        jp nc,raise_out_of_range
        jr set_column.row

; Goes on to column A, in the next row if this one is past it.
tab_to: ld c,a
        call print_column
        scf
        sbc a,c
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
        ld a,33
        sub c
        ld c,a
        jp locate
set_column.printer:
        ld a,low PRBUFF
        add a,c
        ld (PR_CC),a
        ret

; Report 5 if row B is in the lower screen.
check_row:
        ld a,(DF_SZ)
        cp b
        ret c
        jp raise_screen_full

; A = the column of the screen or printer, 0 to 32.
        org at.print_column
print_column:
        ld a,33
        sub (iy+S_POSN-SYS)
        bit TO_PRINTER,(iy+FLAGS-SYS)
        ret z
        ld a,(PR_CC)
        and $7F
        sub low PRBUFF
        ret

; Moves the print position to BC, padding a short row with spaces. HL = DF_CC. Keeps DE.
; Rows are counted from the end, which also suits programs that cut some off the top.
        org at.locate
start_row:
        ld c,33
locate: ld (S_POSN),bc
        ld hl,(VARS)
        ld a,NEWLINE
        inc b
locate.back:
        dec hl
        cp (hl)
        jr nz,locate.back
        djnz locate.back
        inc hl
        ld a,34
        sub c
        ld c,a
        ld a,NEWLINE
        cpir                    ; BC = how far short the row falls
        dec hl
        call pe,open_gap
        call clear_bytes
        ld (DF_CC),hl
        ret

        org $0A2A
cls:    ld b,24

; Blanks the last B rows, and moves to the start of them.
clear_rows:
        res TO_PRINTER,(iy+FLAGS-SYS)
        push bc
        call start_row
        pop de
        push de
        ld a,(RAMTOP+1)
        cp high FULL_SCREEN_RAM
        jr c,clear_rows.collapse
clear_rows.row:
        ld e,32
clear_rows.cell:
        pace 280
        ld a,(hl)
        cp NEWLINE
        call z,open_cell
        ld (hl),0
        inc hl
        dec e
        jr nz,clear_rows.cell
        call skip_row
        dec d
        jr nz,clear_rows.row
        jr clear_rows.done

; The NEWLINEs go in first: the display may run at any moment, and needs all 25.
clear_rows.collapse:
        ld (hl),NEWLINE
        inc hl
        dec d
        jr nz,clear_rows.collapse
        ex de,hl
        ld hl,(VARS)
        call delete_up_to_hl
clear_rows.done:
        pop bc
        jp start_row

; Drops the top row, and adds an empty one, of no length, at the foot of the upper screen.
        org $0C0E
scroll: pace 550
        ld b,(iy+DF_SZ-SYS)
        push bc
        call start_row
        dec hl
        call open_byte          ; doubles the NEWLINE
        ld hl,(D_FILE)
        inc hl
        ld d,h
        ld e,l
        call skip_row
        call delete_up_to_hl
        pop bc
        inc b
        jp start_row

; Deletes from DE up to HL.
delete_up_to_hl:
        call bytes_from_de
        dec bc
        ex de,hl
        jp close_gap

; Steps HL past the next NEWLINE.
skip_row:
        ld a,(hl)
        inc hl
        cp NEWLINE
        jr nz,skip_row
        ret
