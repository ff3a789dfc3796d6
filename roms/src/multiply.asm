; * and /. unpacked.asm says where the two numbers are.

; Shift and add. The accumulator's mantissa is the multiplier, and is taken out, low word first, to make way
; for the product. Of that, the top 40 bits are kept, in HL':HL and A.
        org at.times
times.zero:
        call drop
        jp replace_by_zero
times:  call second             ; Z if the top value is zero
        jr z,times.zero
        ld a,(hl)
        or a
        jr z,times.zero
        call unpack_two
        pace PACE.times
        ld a,c
        add a,b
        ld c,a
        ld b,0
        rl b
        push bc                 ; the sum of the exponents; carry is now clear
        exx
        ld a,b
        xor c
        ld b,a                  ; the sign
        push hl
        sbc hl,hl               ; zero
        exx
        ld b,h
        ld c,l
        sbc hl,hl
        call times.word
        pop bc
        call times.word
        ld de,-BIAS             ; the sum holds it twice

; Packs a result whose exponent is DE plus the word on the stack.
pack_with_offset:
        ex (sp),hl
        add hl,de
        ld b,h
        ld c,l
        pop hl
        jp pack

; Takes in the bits of BC.
        org at.times_word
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

; Long division, to 33 bits. The remainder is A:HL':HL. When it goes below zero it is not put right: the next
; step adds instead of subtracting, which comes to the same.
        org at.divide
divide: call unpack_two
        call exchange           ; the dividend into the accumulator
        ld a,c
        or a
        jp z,raise_overflow
        ld a,b
        or a
        jp z,zero
        pace PACE.divide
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
        call divide.subtract    ; the first bit is that of the units, so there is no shift before it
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
        and $80                 ; the 33rd bit is set unless the remainder is negative
        pop hl
        exx
        pop hl
        pop bc
        exx
        ld de,BIAS+1
        jp pack_with_offset

; Shifts B bits of the quotient into BC'.
        org at.divide_bit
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
        cp 1                    ; carry, and a 1, if A is 0 and not $FF
        rl c
        rl b
        exx
        djnz divide.bit
        ret

        org $1C37               ;; Literal 2E as a routine: x y become the remainder and the quotient
modulo: script
        db op.over, op.over, op.divide, op.int, op.store+0      ; x y q
        db op.times, op.minus, op.recall+0, op.end
        ret
