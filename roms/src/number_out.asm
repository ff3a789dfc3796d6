; Numbers as text, for PRINT and STR$.
;
; The number is scaled to a whole one of eight to ten digits, and that is rounded to eight. Rounding
; twice is not the most accurate way, but it gives the last digit that a ZX81 gives.

DIGIT_COUNT equ 10

        org $15DB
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
        pace 2400
        call drop
        call put_digit
spell_number.done:
        ld hl,-TEXT
        add hl,de
        ld b,h
        ld c,l
        ld de,TEXT
        ret

; Pops a number, and gives its size as 0.dddddddd * 10**C, with HL at the eight digits.
        org at.to_decimal
to_decimal:
        script
        db op.abs, op.top+THEN_CODE

; C = INT ((exponent - 128.5) * log 2) - 8: the power of ten to divide by.
        ld b,a
        ld c,-47
        ld hl,20817             ; 39 - 128.5 log 2, in 65536ths
        ld de,19728             ; log 2
to_decimal.estimate:
        add hl,de
        jr nc,to_decimal.same
        inc c
to_decimal.same:
        djnz to_decimal.estimate
        push bc
        ld b,op.divide
        bit 7,c
        jr z,to_decimal.scale
        ld b,op.times
        xor a
        sub c
        ld c,a
to_decimal.scale:
        call scale_by_ten
        long_pace 272
        ld hl,DIGITS
        ld bc,DIGIT_COUNT+1
        call clear_bytes
        script
        db op.half, op.plus, op.pop+THEN_CODE

; For each bit before the point: double the digits, and add the bit.
        set 7,e
        sub 128
        ld l,a
to_decimal.bit:
        sla b
        rl c
        rl d
        rl e
        exx
        ld hl,DIGITS+DIGIT_COUNT-1
        ld b,DIGIT_COUNT
to_decimal.double:
        ld a,(hl)
        adc a,a
        call store_digit
        djnz to_decimal.double
        exx
        dec l
        jr nz,to_decimal.bit

        call first_digit
        ld de,8
        add hl,de
        ld a,(hl)
        add a,5
to_decimal.round:
        call store_digit
        ld a,(hl)
        inc a
        jr c,to_decimal.round
        call first_digit
        pop bc
        ld a,low (DIGITS+DIGIT_COUNT)
        sub l
        add a,c
        ld c,a
        ret

; Stores A, 0 to 19, as a digit and a carry, and steps HL back.
store_digit:
        cp 10
        jr c,store_digit.fits
        sub 10
store_digit.fits:
        ccf
        ld (hl),a
        dec hl
        ret

first_digit:
        ld hl,DIGITS-1
        xor a
first_digit.next:
        inc hl
        cp (hl)
        jr z,first_digit.next
        ret

; Writes to_decimal's result at DE: plainly from .00001 to just under 1E13, or else with an exponent.
        org at.lay_out
lay_out:
        push hl
        ld a,l
        add a,8
        ld l,a
        ld b,9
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
        add a,4
        cp 18
        jr c,lay_out.whole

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
        add a,10
        jr put_digit

lay_out.whole:                  ; C digits go before the point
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
        ld a,POINT-DIGIT_0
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

put_digit:
        add a,DIGIT_0
put_code:
        ld (de),a
        inc de
        ret
