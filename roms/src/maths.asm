; The mathematical functions. Four of them are one continued fraction, which needs no table:
;
;   x / (1 + z / (3 + z / (5 + ...)))           tanh x if z = x*x,  tan x if z = -x*x
;   x / (1 + z / (3 + 4z / (5 + 9z / ...)))     atan x if z = x*x,  atanh x if z = -x*x
;
; The rest follow from identities. Comments on scripts show the stack, top last.

PLAIN   equ 0
SQUARES equ 1

; Replaces x and z by the fraction, B terms deep. C = which of the two.
        org at.fraction
fraction:
        push bc
        script
        db op.keep, op.kept+THEN_CODE   ; z will do for the terms left out
        pop bc
fraction.term:
        push bc
        ld a,b
        add a,a
        dec a
        call push_a
        call plus
        pop bc
        dec b
        jp z,divide
        push bc
        call kept
        call swap
        call divide
        pop bc
        bit 0,c
        jr z,fraction.term
        push bc
        ld c,b
        xor a
fraction.square:
        add a,c
        djnz fraction.square
        call push_a
        call times
        pop bc
        jr fraction.term

        org at.sin
tan:    script
        db op.dup, op.sin, op.swap, op.cos, op.divide+LAST

; Angles are taken in turns, so that whole turns drop out exactly. cos x is sin (x + a quarter turn).
cos:    call part_turn
        script
        db op.abs, op.half, op.half, op.times, op.minus, op.negate+THEN_CODE
        jr sin.quadrant
sin:    call part_turn
        script
        db op.dup, op.abs, op.half, op.half, op.times, op.minus, op.drop+THEN_CODE
        jr c,sin.quadrant
        script                                  ; mirror it about the nearer quarter turn
        db op.dup, op.sgn, op.half, op.times, op.swap, op.minus+THEN_CODE

; Within a quarter turn of zero. With t the tangent of half the angle, the sine is 2t / (1 + t*t).
sin.quadrant:
        script
        db op.dup, op.plus, op.half_pi, op.times
        db op.dup, op.dup, op.times, op.negate+THEN_CODE
        ld bc,6*256+PLAIN
        call fraction
        script
        db op.dup, op.dup, op.plus, op.swap             ; 2t t
        db op.dup, op.times, op.one, op.plus, op.divide+LAST

; Radians to turns, from -1/2 to 1/2.
part_turn:
        script
        db op.turns_per_radian, op.times
        db op.dup, op.half, op.plus, op.int, op.minus+LAST

        org at.atn
atn:    call top
        jr nc,atn.positive
        call negate
        call atn.positive
        jp negate
atn.positive:
        call top
        cp 128
        jr c,atn.small
        cp 130
        jr c,atn.middle
        script                                  ; from 2: pi/2 - atan (1/x)
        db op.one, op.swap, op.divide+THEN_CODE
        call atn.small
        script
        db op.half_pi, op.swap, op.minus+LAST
atn.middle:                                     ; from 1/2: pi/4 + atan ((x - 1) / (x + 1))
        call ratio_about_one
        call atn.small
        script
        db op.half_pi, op.half, op.times, op.plus+LAST
atn.small:
        script
        db op.dup, op.dup, op.times+THEN_CODE
        long_pace 12
        ld bc,9*256+SQUARES
        jp fraction

; (x - 1) / (x + 1)
ratio_about_one:
        script
        db op.dup, op.one, op.minus, op.swap, op.one, op.plus, op.divide+LAST

; asin x = 2 atan (x / (1 + sqr (1 - x*x)))
        org at.asn
asn:    script
        db op.one, op.over, op.dup, op.times, op.minus, op.sqr
        db op.one, op.plus, op.divide, op.atn, op.dup, op.plus+LAST

acs:    script
        db op.asn, op.half_pi, op.swap, op.minus+LAST

; With x = m * 2**n and m from 3/4 to 3/2, ln x = n ln 2 + 2 atanh ((m - 1) / (m + 1)).
        org at.ln
ln:     call top
        jr c,raise_argument
        jr z,raise_argument
        ld (hl),128
        inc hl
        bit 6,(hl)
        dec hl
        jr nz,ln.split
        inc (hl)
        dec a
ln.split:
        push af
        call ratio_about_one
        script
        db op.dup, op.dup, op.times, op.negate+THEN_CODE
        long_pace 62
        ld bc,6*256+SQUARES
        call fraction
        script
        db op.dup, op.plus+THEN_CODE
        pop af
        call push_a
        ld a,128
        script
        db op.push_a, op.minus, op.ln_2, op.times, op.plus+LAST
raise_argument:
        raise BAD_ARGUMENT

; With x = n ln 2 + r and t = tanh (r/2), exp x = 2**n * (1 + 2t / (1 - t)).
        org at.exp
exp:    script
        db op.log2_e, op.times, op.dup, op.int, op.swap, op.over, op.minus
        db op.ln_2, op.times, op.half, op.times         ; n r/2
        db op.dup, op.dup, op.times+THEN_CODE
        long_pace 6
        ld bc,5*256+PLAIN
        call fraction
        script
        db op.one, op.over, op.minus, op.divide, op.dup, op.plus, op.one, op.plus
        db op.swap+THEN_CODE
        ld a,129
        script
        db op.push_a, op.plus, op.top+THEN_CODE
        jr nc,exp.scale
        script
        db op.drop, op.zero+THEN_CODE                   ; too small to hold
exp.scale:
        call pop_a
        jp c,raise_overflow
        call power_of_two
        jp times

; Newton's method, from a guess with half the exponent. Six steps are enough; the rest are pace.
        org at.sqr
sqr:    call top
        ret z
        jp c,raise_argument
        script
        db op.keep, op.kept, op.top+THEN_CODE
        srl a
        add a,64
        ld (hl),a
        ld b,31
sqr.step:
        push bc
        script
        db op.kept, op.over, op.divide, op.plus, op.top+THEN_CODE
        dec (hl)                                        ; halves it
        pop bc
        djnz sqr.step
        ret

; x**y is exp (y ln x). A small whole y is multiplied out instead, which is exact.
        org at.power
power:  script
        db op.swap, op.top+THEN_CODE                    ; y x
        jp c,raise_argument
        push af
        script
        db op.over, op.dup, op.int, op.minus, op.drop+THEN_CODE
        jr nz,power.any
        call over
        call pop_a
        jr c,power.any
        jr nz,power.any
        pop bc
        push af
        long_pace 324
        script
        db op.keep, op.drop, op.one+THEN_CODE
power.bit:                                              ; x is squared for each bit of y
        pop af
        srl a
        push af
        jr nc,power.square
        script
        db op.kept, op.times+THEN_CODE
power.square:
        pop af
        ret z
        push af
        script
        db op.kept, op.kept, op.times, op.keep+THEN_CODE
        jr power.bit
power.any:
        pop af
        jr z,power.of_zero
        script
        db op.ln, op.times, op.exp+LAST
power.of_zero:
        script
        db op.swap, op.drop+THEN_CODE
        ret nc
        raise OVERFLOW

        org at.pi
pi:     pace 2500
        call half_pi
        inc (hl)                                        ; doubles it
        ret

        org at.constants
ten_million:
        call constant
        db $98,$18,$96,$80,$00
half_pi:
        call constant
        db $81,$49,$0F,$DA,$A2
turns_per_radian:
        call constant
        db $7E,$22,$F9,$83,$6E
ln_2:   call constant
        db $80,$31,$72,$17,$F8
log2_e: call constant
        db $81,$38,$AA,$3B,$29
