; Printing whole numbers of up to four digits, without the calculator. Above 9999, the first is a letter.

        org at.print_bc
print_bc.negative:
        ld bc,0
        fixed $0A98             ;; Print BC, or 0 if its bit 15 is set. Keeps DE and HL
print_bc:
        bit 7,b
        jr nz,print_bc.negative
        push de
        push hl
        ld h,b
        ld l,c
        ld e,NO_PADDING
        jr print_places

; Steps HL on by one. Keeps DE.
        org $0AA5               ;; Print the line number at HL, in four places
print_line_number:
        push de
        ld a,(hl)               ; the high byte comes first
        inc hl
        push hl
        ld l,(hl)
        ld h,a
        fixed $0AAB             ;; Print HL in four places. Enter by a jump, with DE and HL pushed
        ld e,SPACE
        fixed $0AAD             ;; The same, with E as for 07E1
print_places:
        ld bc,-1000
        call print_place
        ld bc,-100
        call print_place
        ld c,-10
        call print_place
        ld a,l
        pop hl
        call print_digit
        pop de
        ret
