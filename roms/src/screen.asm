; CLS and SCROLL.
;
; A full screen takes 793 bytes, which a 1K machine cannot spare, so there a blank row is just its NEWLINE.
; With more RAM the rows are filled with spaces. Printing is then quicker, and programs can poke the screen.

FULL_SCREEN_RAM equ $4D00       ; the least RAMTOP for that

        org $0A2A               ;; CLS
cls:    ld b,ROWS

        fixed $0A2C             ;; Blank the last B rows, and move to the start of them
clear_rows:
        res TO_PRINTER,(iy+FLAGS-SYS)
        push bc
        call start_row
        pop de                  ; D counts the rows
        push de
        ld a,(RAMTOP+1)
        cp high FULL_SCREEN_RAM
        jp c,collapse_rows
clear_rows.row:
        ld e,COLUMNS
clear_rows.cell:
        pace PACE.cls
        ld a,(hl)
        cp NEWLINE
        call z,open_cell
        ld (hl),SPACE
        inc hl
        dec e
        jr nz,clear_rows.cell
        call skip_row
        dec d
        jr nz,clear_rows.row
clear_rows.done:
        pop bc
        jp start_row

; The NEWLINEs go in first, and then the rest is deleted: the display may run at any moment, and needs all 25.
        org at.collapse_rows
collapse_rows:
        ld (hl),NEWLINE
        inc hl
        dec d
        jr nz,collapse_rows
        ex de,hl
        ld hl,(VARS)
        call delete_span
        jp clear_rows.done

; Adds a row of no length at the foot of the upper screen, then drops the top row. That order, too, never
; leaves the display short of a NEWLINE.
        org $0C0E               ;; SCROLL
scroll: pace PACE.scroll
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
        call delete_span
        pop bc
        inc b
        jp start_row
