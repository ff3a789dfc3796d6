; SIN, COS, TAN and their inverses, by way of fraction.asm.

SIN_TERMS equ 6
ATN_TERMS equ 9

; Radians become right angles, from -2 to 2. They go by way of turns, so that whole turns drop out exactly.
        org at.right_angles
right_angles:
        script
        db op.turns_per_radian, op.times
        db op.dup, op.half, op.plus, op.int, op.minus+FINAL     ; less the nearest whole number
        call double

; Doubles the top value by adding one to its exponent, which is far quicker than a sum. It must not overflow.
double: call top
        ret z
        inc (hl)
        ret

; The same, then from -1 to 1 with the same sine: beyond a right angle, x becomes 2 - x or -2 - x.
        org at.fold_angle
fold_angle:
        call right_angles
        script
        db op.dup, op.abs, op.one, op.minus, op.drop+FINAL
        ret c
        script
        db op.dup, op.sgn, op.dup, op.plus, op.swap, op.minus+FINAL
        ret

; In right angles, cos x is sin (1 - abs x).
        org at.sin
cos:    call right_angles
        script
        db op.abs, op.one, op.minus, op.negate+FINAL
        jr sin.folded
sin:    call fold_angle

; With t the tangent of half the angle, the sine is 2t / (1 + t*t).
sin.folded:
        pace PACE.sin
        script
        db op.quarter_pi, op.times
        db op.dup, op.dup, op.times, op.negate+FINAL
        ld bc,SIN_TERMS*256+PLAIN
        call fraction
        script
        db op.dup, op.dup, op.plus, op.swap                     ; 2t t
        db op.dup, op.times, op.one, op.plus, op.divide+FINAL
        ret

        org at.tan
tan:    script
        db op.dup, op.sin, op.swap, op.cos, op.divide+FINAL
        ret

; The fraction is used only below a half. The exponent says which identity gets there.
        org at.atn
atn:    call top
        jr nc,atn.positive
        call negate
        call atn.positive
        jp negate
atn.positive:
        call top
        cp BIAS
        jr c,atn.small
        cp BIAS+2
        jr c,atn.middle
        script                                  ; from 2: pi/2 - atan (1/x)
        db op.one, op.swap, op.divide+FINAL
        call atn.small
complement:
        script
        db op.half_pi, op.swap, op.minus+FINAL
        ret
atn.middle:                                     ; from 1/2: pi/4 + atan ((x - 1) / (x + 1))
        call ratio_about_one
        call atn.small
        script
        db op.quarter_pi, op.plus+FINAL
        ret
atn.small:
        script
        db op.dup, op.dup, op.times+FINAL
        pace PACE.atn
        ld bc,ATN_TERMS*256+SQUARES
        jp fraction

acs:    call asn
        jr complement

; asin x = 2 atan (x / (1 + sqr (1 - x*x)))
        org at.asn
asn:    script
        db op.one, op.over, op.dup, op.times, op.minus, op.sqr
        db op.one, op.plus, op.divide, op.atn, op.dup, op.plus+FINAL
        ret

        org at.pi
pi:     pace PACE.pi
        script
        db op.half_pi, op.end
        jp double
