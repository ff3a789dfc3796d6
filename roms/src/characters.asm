; Printing one character, to the screen or the printer.
;
; The screen is the display file: a NEWLINE, then 24 rows of up to 32 characters, each ended by a NEWLINE.
; A row may be short, and then printing at its end has to move the rest of memory up.

NO_PADDING equ $FF              ; for E: leading zeros print as nothing

        org $0010               ;; RST 10: print A. Keeps A, BC, DE and HL
        jp print_char

; The digits of a whole number are found by subtracting powers of ten. Until one that is not zero has been
; printed, E holds what a zero prints as.
        org at.print_char
print_place.counted:
        or a
        jr nz,print_digit
        ld a,e
        jr print_padding

        fixed $07E1             ;; With BC minus a power of ten, print that digit of HL and leave the rest. A leading 0 prints as E, or not at all for FF
print_place:
        ld a,-1
print_place.count:
        inc a
        add hl,bc
        jr c,print_place.count
        sbc hl,bc               ; once too many
        jr print_place.counted

        fixed $07EB             ;; Print the digit whose value is A
print_digit:
        ld e,DIGIT_0
        add a,e
        fixed $07EE             ;; Print A, as RST 10 does
print_padding:
        cp NO_PADDING
        ret z

; The work is done in the other register set, which keeps the caller's for two bytes of stack, not six.
        fixed $07F1             ;; The same
print_char:
        exx
        push hl                 ; machine code may count on HL' too
        call print_char.route
        ld a,d
        pop hl
        exx
        ret

print_char.route:
        ld hl,FLAGS
        or a
        jr z,print_char.device
        res AFTER_SPACE,(hl)
print_char.device:
        bit TO_PRINTER,(hl)
        jp nz,printer_char
        nop                     ; fills the byte before the next entry

        fixed $0808             ;; Print A on the screen, keeping no register
print_on_screen:
        ld d,a
print_on_screen.again:
        ld bc,(S_POSN)
        ld a,(DF_SZ)
        cp b
        jr z,raise_screen_full  ; the lower screen starts here
        inc b
        dec b
        jr z,raise_screen_full  ; and it ends here
        ld a,d
        cp NEWLINE
        jr z,print_on_screen.new_row
        dec c
        jr nz,print_on_screen.fits
        dec b                   ; the row is full
        ld c,ROW_START
        ld (S_POSN),bc
        ld hl,(DF_CC)
        call skip_row
        ld (DF_CC),hl
        jr print_on_screen.again
print_on_screen.fits:
        ld hl,(DF_CC)
        ld a,(hl)
        cp NEWLINE
        call z,open_cell
        ld (hl),d
        inc hl
        dec (iy+S_POSN-SYS)
        ld (DF_CC),hl
        ret

print_on_screen.new_row:
        set AFTER_SPACE,(iy+FLAGS-SYS)
        dec b
        jp start_row

raise_screen_full:
        raise SCREEN_FULL

; Makes a short row one longer, at HL. Keeps DE and HL.
        org at.open_cell
open_cell:
        pace PACE.open_cell
        jp open_byte
