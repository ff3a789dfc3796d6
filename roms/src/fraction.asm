; Four of the mathematical functions are one continued fraction, which needs no table of coefficients:
;
;   PLAIN     x / (1 + z / (3 + z / (5 + ...)))           tanh x if z = x*x,  tan x if z = -x*x
;   SQUARES   x / (1 + z / (3 + 4z / (5 + 9z / ...)))     atan x if z = x*x,  atanh x if z = -x*x
;
; It converges quickly for small x. angles.asm and powers.asm get the rest from identities, and choose the
; fewest terms that give 32 bits. Comments on scripts show the stack, top last.

PLAIN   equ 0
SQUARES equ 1

; Replaces x and z by the fraction, B terms deep. C = which of the two. It is worked from the inside out,
; with z in memory 0.
        org at.fraction
fraction:
        push bc
        script
        db op.store+0, op.end   ; the z that stays on the stack will do for the terms left out
        pop bc
fraction.term:
        push bc
        ld a,b
        add a,a
        dec a
        call push_a             ; the odd number
        call plus
        pop bc
        dec b
        jp z,divide
        push bc
        script
        db op.recall+0, op.swap, op.divide+FINAL
        pop bc
        bit 0,c
        jr z,fraction.term      ; PLAIN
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

; x becomes (x - 1) / (x + 1).
        org at.ratio_about_one
ratio_about_one:
        script
        db op.dup, op.one, op.minus, op.swap, op.one, op.plus, op.divide+FINAL
        ret
