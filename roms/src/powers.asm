; LN, EXP, SQR and **.

LN_TERMS  equ 6
EXP_TERMS equ 5
SQR_STEPS equ 7

; With x = m * 2**n and m from 3/4 to 3/2, ln x = n ln 2 + 2 atanh ((m - 1) / (m + 1)).
        org at.ln
ln:     call top
        jr c,raise_argument
        jr z,raise_argument
        ld (hl),BIAS            ; m from 1/2 to 1; A is n + BIAS
        inc hl
        bit 6,(hl)              ; the mantissa's quarter
        dec hl
        jr nz,ln.split
        inc (hl)
        dec a
ln.split:
        push af
        call ratio_about_one
        script
        db op.dup, op.dup, op.times, op.negate+FINAL
        pace PACE.ln
        ld bc,LN_TERMS*256+SQUARES
        call fraction
        script
        db op.dup, op.plus+FINAL
        pop af
        call push_a
        script
        db op.number, BIAS+8-PACKED_BIAS, 0     ; 128
        db op.minus, op.ln_2, op.times, op.plus+FINAL
        ret
raise_argument:
        raise BAD_ARGUMENT

; With x = n ln 2 + r and t = tanh (r/2), exp x = 2**n * (1 + 2t / (1 - t)).
        org at.exp
exp:    script
        db op.log2_e, op.times, op.dup, op.int, op.swap, op.over, op.minus
        db op.ln_2, op.times, op.half, op.times         ; n r/2
        db op.dup, op.dup, op.times+FINAL
        pace PACE.exp
        ld bc,EXP_TERMS*256+PLAIN
        call fraction
        script
        db op.one, op.over, op.minus, op.divide, op.dup, op.plus, op.one, op.plus
        db op.swap, op.number, BIAS+8-PACKED_BIAS, 1    ; 129
        db op.plus, op.end                              ; the exponent of 2**n
        call c,replace_by_zero                          ; too small to hold
        call pop_a
        jp c,raise_overflow
        call power_of_two
        jp times

; Newton's method: g becomes (g + x/g) / 2, which doubles the bits that are right. The first g is x with
; half its exponent.
        org at.sqr
sqr:    call top
        ret z
        jp c,raise_argument
        pace PACE.sqr
        ld b,SQR_STEPS
        script
        db op.store+0, op.end
        srl a
        add a,BIAS/2
        ld (hl),a
        script
sqr.step:
        db op.recall+0, op.over, op.divide, op.plus, op.half, op.times, op.loop
        db sqr.step-$, op.end
        ret

; x**y is exp (y ln x). A whole y up to 255 is multiplied out instead, which is exact.
        org at.power
power:  script
        db op.swap, op.end                              ; y x
        jp c,raise_argument
        push af                                         ; Z if x is 0
        script
        db op.over, op.dup, op.int, op.minus, op.drop+FINAL
        jr nz,power.any
        call over
        call pop_a
        jr c,power.any
        jr nz,power.any
        pop bc
        ld b,a                                          ; scripts keep B
        pace PACE.power
        script
        db op.store+0, op.drop, op.drop, op.one, op.end

; Memory 0 is squared for each bit of y, and multiplies the result where the bit is set.
power.bit:
        srl b
        jr nc,power.square
        script
        db op.recall+0, op.times+FINAL
power.square:
        inc b
        dec b
        ret z
        script
        db op.recall+0, op.dup, op.times, op.store+0, op.drop+FINAL
        jr power.bit
power.any:
        pop af
        jr z,power.of_zero
        script
        db op.ln, op.times, op.exp+FINAL
        ret
power.of_zero:
        script
        db op.swap, op.drop+FINAL
        ret nc
        raise OVERFLOW                                  ; a negative power
