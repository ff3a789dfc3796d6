; From a number to its decimal digits.
;
; The number is scaled to a whole one of eight to ten digits, and that is rounded to eight. Rounding
; twice is not the most accurate way, but it gives the last digit that a ZX81 gives.

SHOWN_DIGITS equ 8
DIGIT_COUNT  equ 10

; The power of ten to divide by is INT ((exponent - 128.5) * log 2) - 8. It is summed in C:HL, where HL is
; a fraction of 65536: a start of -128.5 log 2 - 8, and log 2 for each unit of the exponent.
LOG_2          equ 19728
START_WHOLE    equ -47
START_FRACTION equ 20817

; Pops a number, and gives its size as 0.dddddddd * 10**C, with HL at the eight digits.
        org at.to_decimal
to_decimal:
        script
        db op.abs, op.end
        ld b,a
        ld c,START_WHOLE
        ld hl,START_FRACTION
        ld de,LOG_2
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
        pace PACE.decimal
        ld hl,DIGITS
        ld bc,DIGIT_COUNT+1     ; rounding may look at one more
        call clear_bytes
        script
        db op.half, op.plus+FINAL
        call pop_value

; For each bit before the point, from the top of E:D:C:B: double the digits, and add the bit.
        set SIGN,e
        sub BIAS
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

; Add 5 to the first digit that is not shown, and pass on the carry.
        call first_digit
        ld de,SHOWN_DIGITS
        add hl,de
        ld a,(hl)
        add a,5
to_decimal.round:
        call store_digit
        ld a,(hl)
        inc a
        jr c,to_decimal.round
        call first_digit        ; again, as 99999999 may have gained one
        pop bc
        ld a,low (DIGITS+DIGIT_COUNT)
        sub l
        add a,c
        ld c,a
        ret

; Stores A, 0 to 19, as a digit and a carry, and steps HL back.
        org at.store_digit
store_digit:
        cp 10
        jr c,store_digit.fits
        sub 10
store_digit.fits:
        ccf
        ld (hl),a
        dec hl
        ret

; HL = the first digit that is not zero.
        org at.first_digit
first_digit:
        ld hl,DIGITS-1
        xor a
first_digit.next:
        inc hl
        cp (hl)
        jr z,first_digit.next
        ret
