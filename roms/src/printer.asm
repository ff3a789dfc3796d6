; The ZX Printer. Its stylus crosses the paper once for each line of dots, and burns a dot while it is on.
;
; Read from its port:  bit 7, the stylus has reached the paper;  bit 6, no printer;  bit 0, a dot is due.

STYLUS_ON    equ 1<<7           ; bits to write
PRINTER_STOP equ 1<<2
PRINTER_SLOW equ 1<<1

; Adds the character in A to the buffer, or prints the buffer for NEWLINE. Returns D = the character.
        org at.printer_char
printer_char:
        ld d,a
        cp NEWLINE
        jr z,flush_printer
        call print_column
        cp COLUMNS
        jr c,printer_char.store
        call flush_printer
        xor a
printer_char.store:
        add a,low PRBUFF
        ld l,a
        ld h,high PRBUFF
        ld (hl),d
        inc a
        ld (PR_CC),a
        ret

; Prints the buffer. Keeps DE.
flush_printer:
        push de
        ld hl,PRBUFF
        ld d,1
        call print_rows
        pop de
        ret

        org $0869               ;; COPY
copy:   ld d,ROWS-LOWER_ROWS
        fixed $086B             ;; COPY the top D rows
        ld hl,(D_FILE)
        inc hl
        jr print_rows

        org $0876               ;; COPY D rows of text from HL
print_rows:
        push hl
        call fast_for_now
        in a,(PRINTER)
        add a,a
        jp m,print_rows.stop    ; none is fitted
print_rows.row:
        ld e,0
print_rows.line:
        pop hl
        push hl
        call print_dots
        inc e
        bit 3,e                 ; ROW_LINES
        jr z,print_rows.line
        ex (sp),hl              ; on to the next row
        dec d
        jr nz,print_rows.row
print_rows.stop:
        pop hl
        call stop_printer
        jp restore_mode

        org at.stop_printer
stop_printer:
        ld a,PRINTER_STOP
        out (PRINTER),a
        fixed $08E2             ;; Empty the printer's buffer
clear_printer_buffer:
        ld b,COLUMNS
        ld hl,PRBUFF+COLUMNS
        ld (hl),NEWLINE
        fixed $08E9             ;; Zero the B bytes below HL, and take the first of them for the buffer's start
        xor a                   ; a space
clear_printer_buffer.cell:
        dec hl
        ld (hl),a
        djnz clear_printer_buffer.cell
        ld a,1<<BUFFER_EMPTY
        or l
        ld (PR_CC),a
        ret

; Prints line E of the characters at HL, and leaves HL on the next row. D = rows left.
        org at.print_dots
print_dots:
        call print_dots.speed
        out (PRINTER),a         ; starts the motor
print_dots.wait:
        call test_break
        jr nc,print_dots.break
        in a,(PRINTER)
        rla
        jr nc,print_dots.wait   ; for the stylus to reach the paper
print_dots.character:
        ld a,(hl)
        inc hl
        cp NEWLINE
        jr z,print_dots.end
        push hl
        ld c,a
        add a,a                 ; HL = font + 8 * shape + E
        add a,a
        add a,a
        ld h,high (font/2)
        rl h                    ; takes in the ninth bit
        or e
        ld l,a
        rl c
        sbc a,a                 ; $FF if inverse
        xor (hl)
        ld c,a
        ld b,8
        call print_dots.speed
        ld h,a
print_dots.dot:
        ld a,c
        and STYLUS_ON
        or h
        call print_dots.send
        rl c
        djnz print_dots.dot
        pop hl
        jr print_dots.character

print_dots.end:
        call print_dots.speed   ; with the stylus off
print_dots.send:
        push af
print_dots.due:
        in a,(PRINTER)
        rra
        jr nc,print_dots.due
        pop af
        out (PRINTER),a
        ret

; A = the motor's bits. The last two lines go slowly, so that the paper stops in the right place.
print_dots.speed:
        ld a,e
        cp ROW_LINES-2
        sbc a,a
        or d
        dec a                   ; Z for those lines of the last row
        ld a,PRINTER_SLOW
        ret z
        xor a
        ret

print_dots.break:
        call stop_printer
        jp raise_break
