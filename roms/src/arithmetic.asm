; + - * and /.
;
; An unpacked number lies across both register sets. There is room for two:
;
;                mantissa   exponent   sign (bit 7)
;   accumulator  HL':HL     B          B'
;   operand      DE':DE     C          C'
;
; Results are rounded as a ZX81 rounds them, to the last bit, since the count of a FOR loop or the truth
; of an = can hang on it.

; Pops the accumulator, then the operand.
        org at.unpack
unpack_two:
        call unpack
        call exchange

; Pops the operand.
unpack: push hl
        call drop
        ld c,a
        inc hl
        push hl
        inc hl
        inc hl
        ld d,(hl)
        inc hl
        ld e,(hl)
        exx
        ex (sp),hl
        ld c,(hl)
        ld d,c
        inc hl
        ld e,(hl)
        pop hl
        jr z,unpack.done
        set 7,d
unpack.done:
        exx
        pop hl
        ret

; Swaps accumulator and operand. Keeps the flags.
exchange:
        call exchange.half
exchange.half:
        ex de,hl
        ld a,b
        ld b,c
        ld c,a
        exx
        ret

        org at.plus
minus:  call negate
plus:   call unpack_two
        ld a,c
        sub b
        call c,exchange         ; the smaller exponent into the accumulator
        ld a,c
        sub b
        jr z,plus.aligned
        cp 33
        jr nc,plus.negligible

; Line it up, leaving carry set if it is to be rounded up. An exact half rounds towards the positive,
; so A counts what else there is in its favour.
        ld b,a
        exx
        ld a,b
        exx
        cpl
        and $80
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
        call exchange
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
        inc bc
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        jr nc,plus.exact
        cpl
        and $80                 ; half a bit was lost, and rounds the same way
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
        add hl,de               ; the other was larger, with the same exponent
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

; Pushes HL':HL, with more bits in A, the sign in B' and a signed exponent in BC.
        org at.pack
pack:   ld e,a
        or h
        or l
        exx
        or h
        or l
        exx
        jr z,pack.zero
        ld a,e
        jr pack.test
pack.shift:
        exx
        dec bc
        add a,a
        adc hl,hl
        exx
        adc hl,hl
        exx
pack.test:
        exx
        bit 7,h
        jr z,pack.shift
        exx

        add a,a
        ld de,0
        adc hl,de
        exx
        ld de,0
        adc hl,de
        push af
        ld a,h
        xor b
        and $7F
        xor b
        ld h,l
        ld l,a
        pop af
        push hl
        exx
        pop de
        jr nc,pack.rounded
        inc bc                  ; all ones became the next power of two
pack.rounded:
        ld a,c
        inc b
        dec b
        ld b,l
        ld c,h
        jp m,zero
        jr nz,raise_overflow
        or a
        jp nz,push_value
        ld d,a                  ; only just too small: round up to the least there is
        ld b,a
        ld c,a
        ld a,e
        and $80
        ld e,a
        ld a,1
        jp push_value
pack.zero:
        pace 3400
        jp zero
raise_overflow:
        raise OVERFLOW

; Shift and add, a byte of the multiplier at a time.
        org at.times
times:  call unpack_two
        ld a,b
        or a
        jp z,zero
        ld a,c
        or a
        jp z,zero
        pace 450
        add a,b
        ld c,a
        ld b,0
        rl b
        push bc                 ; the sum of the exponents
        exx
        ld a,b
        xor c
        ld b,a                  ; the sign
        push hl
        sbc hl,hl
        exx
        ld b,h
        ld c,l
        sbc hl,hl
        call times.word
        pop bc
        call times.word
        ld de,-128

; Packs a result whose exponent is DE plus the word on the stack.
pack_with_offset:
        ex (sp),hl
        add hl,de
        ld b,h
        ld c,l
        pop hl
        jp pack

times.word:
        ld a,c
        ld c,b
        call times.byte
        ld a,c
times.byte:                     ; as its bits leave A, those of the product's low end come in
        ld b,8
        rra
times.bit:
        jr c,times.add
        exx
        jr times.shift
times.add:
        add hl,de
        exx
        adc hl,de
times.shift:
        rr h
        rr l
        exx
        rr h
        rr l
        rra
        djnz times.bit
        ret

; Long division, to 33 bits. A remainder that goes below zero is not put right: the next step adds
; instead of subtracting. A holds its sign.
        org at.divide
divide: call unpack_two
        call exchange           ; the dividend into the accumulator
        ld a,c
        or a
        jp z,raise_overflow
        ld a,b
        or a
        jp z,zero
        pace 800
        sub c
        ld c,a
        sbc a,a
        ld b,a
        push bc                 ; the difference of the exponents
        exx
        ld a,b
        xor c
        push af                 ; the sign
        exx
        xor a
        ld b,16
        call divide.subtract
        exx
        push bc
        exx
        ld b,16
        call divide.bit
        exx
        push bc
        exx
        inc b
        call divide.bit
        cpl
        and $80                 ; the 33rd bit
        pop hl
        exx
        pop hl
        pop bc
        exx
        ld de,129
        jp pack_with_offset

; Shifts B bits of the quotient into BC'.
divide.bit:
        add hl,hl
        exx
        adc hl,hl
        adc a,a
        exx
        jr c,divide.add
divide.subtract:
        sbc hl,de
        exx
        sbc hl,de
        sbc a,0
        jr divide.note
divide.add:
        add hl,de
        exx
        adc hl,de
        adc a,0
divide.note:
        cp 1
        rl c
        rl b
        exx
        djnz divide.bit
        ret
