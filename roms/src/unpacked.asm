; Numbers in registers, for + - * and /.
;
; An unpacked number lies across both register sets, with the high half of its mantissa in the other set
; and its top bit put back. So 32-bit steps read `add hl,de / exx / adc hl,de`. There is room for two:
;
;                mantissa   exponent   sign (bit 7)
;   accumulator  HL':HL     B          B'
;   operand      DE':DE     C          C'
;
; Results are rounded as a ZX81 rounds them, to the last bit, since the count of a FOR loop or the truth
; of an = can hang on it.

MANTISSA_BITS equ 32

; Pops the accumulator, then the operand.
        org at.unpack
unpack_two:
        call unpack
        call exchange

; Pops the operand. Keeps the accumulator.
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
        ex (sp),hl              ; brings the address across, and saves HL'
        ld c,(hl)
        ld d,c
        inc hl
        ld e,(hl)
        pop hl
        jr z,unpack.done        ; Z is still from `drop`
        set SIGN,d
unpack.done:
        exx
        pop hl
        ret

; Swaps accumulator and operand. Keeps the flags. Calling the next instruction runs it once for each set.
        org at.exchange
exchange:
        call exchange.half
exchange.half:
        ex de,hl
        ld a,b
        ld b,c
        ld c,a
        exx
        ret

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
pack.shift:                     ; until the top bit is set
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

        add a,a                 ; round by the first bit left over
        ld de,0
        adc hl,de
        exx
        ld de,0
        adc hl,de
        push af
        ld a,h
        xor b                   ; takes the sign from B, and the other bits from H
        and ~(1<<SIGN)
        xor b
        ld h,l                  ; push_value wants each pair the other way round
        ld l,a
        pop af
        push hl
        exx
        pop de
        jr nc,pack.rounded
        inc bc                  ; all ones became the next power of two
pack.rounded:
        ld a,c
        inc b                   ; the exponent's high byte should be 0
        dec b
        ld b,l
        ld c,h
        jp m,zero
        jr nz,raise_overflow
        or a
        jr nz,pack.push
        ld d,a                  ; only just too small: round up to the least there is
        ld b,a
        ld c,a
        ld a,e
        and 1<<SIGN
        ld e,a
        ld a,1
pack.push:
        jp push_value
pack.zero:
        pace PACE.cancel
        jp zero
raise_overflow:
        raise OVERFLOW
