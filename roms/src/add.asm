; + and -. unpacked.asm says where the two numbers are.
;
; The one with the smaller exponent is shifted right until the exponents agree. The sizes are then added if
; the signs are alike, and subtracted if not.

        org at.plus
minus.zero:                     ; a ZX81 is quick at this, and so at IF X=0
        pace PACE.minus_zero
        call drop
        jp top
minus:  call top
        jr z,minus.zero
        call flip_sign
plus:   call unpack_two
        ld a,c
        sub b
        call c,exchange         ; the smaller exponent into the accumulator
        ld a,c
        sub b
        jr z,plus.aligned
        cp MANTISSA_BITS+1
        jr nc,plus.negligible

; Line it up, leaving carry set if its size is to be rounded up. The last bit shifted out is worth a half,
; and an exact half rounds towards the positive. So A counts what else is in its favour: $80 for a positive
; number, and 1 for each earlier bit.
        ld b,a
        exx
        ld a,b
        exx
        cpl
        and 1<<SIGN
plus.align:
        adc a,0
        exx
        srl h
        rr l
        exx
        rr h
        rr l
        djnz plus.align
        inc a
        dec a
        jr nz,plus.aligned
        or a

plus.aligned:
        call exchange           ; the result takes the larger one's exponent and sign
        push af
        exx
        ld a,b
        xor c
        exx
        jp m,plus.unlike
        pop af
        ld c,b
        ld b,0
        adc hl,de
        exx
        adc hl,de
        ld a,b
        exx
        jr nc,plus.exact
        inc bc                  ; a 33rd bit: shift it in
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        jr nc,plus.exact
        cpl
        and 1<<SIGN             ; half a bit was lost, and rounds the same way
        jp pack

plus.negligible:
        call exchange
        jr plus.done
plus.unlike:
        pop af
plus.subtract:
        sbc hl,de
        exx
        sbc hl,de
        exx
        jr nc,plus.done
        add hl,de               ; the other was larger, with the same exponent: undo it and go the other way
        exx
        adc hl,de
        exx
        call exchange
        or a
        jr plus.subtract
plus.done:
        ld c,b
        ld b,0
plus.exact:
        xor a
        jp pack
