; Numbers as text, for PRINT and STR$.

; A number is written plainly if it has from -4 to 13 digits before the point: .00001 to just under 1E13.
FEWEST_PLACES equ -4
MOST_PLACES   equ 13

        org $15DB               ;; Pop a number and print it
print_number:
        call spell_number
        jp print_string

; Pops a number, and returns it as BC characters at DE.
        org at.spell_number
spell_number:
        ld de,TEXT
        call top
        jr z,spell_number.zero
        ld a,MINUS
        call c,put_code
        push de
        call to_decimal
        pop de
        call lay_out
        jr spell_number.done
spell_number.zero:
        pace PACE.print_zero
        call drop               ; A = 0
        call put_digit
spell_number.done:
        ex de,hl
        ld de,TEXT
        call span
        ex de,hl
        ret

; Writes to_decimal's result at DE, and leaves DE after it.
        org at.lay_out
lay_out:
        push hl
        ld a,l
        add a,SHOWN_DIGITS
        ld l,a
        ld b,SHOWN_DIGITS+1
        xor a
lay_out.trim:
        dec hl
        dec b
        cp (hl)
        jr z,lay_out.trim       ; B = the digits that matter
        pop hl
        cp c
        call z,put_digit        ; 0.5, but .05
        ld a,c
        sub FEWEST_PLACES
        cp MOST_PLACES-FEWEST_PLACES+1
        jr c,lay_out.whole

; One digit before the point, then E, a sign, and C - 1 in one or two digits.
        push bc
        ld c,1
        call lay_out.whole
        pop bc
        ld a,LETTER+'E'
        call put_code
        dec c
        ld a,PLUS
        jp p,lay_out.sign
        xor a
        sub c
        ld c,a
        ld a,MINUS
lay_out.sign:
        call put_code
        ld a,c
        ld b,-1
lay_out.tens:
        inc b
        sub 10
        jr nc,lay_out.tens
        ld c,a
        ld a,b
        or a
        call nz,put_digit
        ld a,c
        add a,10                ; once too many
        jr put_digit

; C digits go before the point, with zeros once the B at HL run out. If C is negative, zeros go after it.
lay_out.whole:
        dec c
        jp m,lay_out.point
        xor a
        cp b
        jr z,lay_out.pad
        ld a,(hl)
        inc hl
        dec b
lay_out.pad:
        call put_digit
        jr lay_out.whole
lay_out.point:
        inc b
        dec b
        ret z
        ld a,POINT-DIGIT_0      ; the first turn of this loop writes the point
lay_out.zeros:
        call put_digit
        xor a
        inc c
        jp m,lay_out.zeros
lay_out.fraction:
        ld a,(hl)
        inc hl
        call put_digit
        djnz lay_out.fraction
        ret

; These write at DE, and step it on. They keep the other registers.
put_digit:
        add a,DIGIT_0
put_code:
        ld (de),a
        inc de
        ret
