; Whole numbers: moving them between registers and the calculator stack, and INT.

WORD_EXPONENT equ BIAS+16       ; that of the numbers from 32768 to 65535

        org $151D               ;; Push A. HL and DE end as after RST 28
push_a: ld c,a
        ld b,0
        fixed $1520             ;; Push BC, likewise
push_bc:
        ld h,b
        ld l,c
        ld c,WORD_EXPONENT
        call push_scaled
        jp stack_pointers

; Pushes HL / 65536 with exponent C.
        org at.push_scaled
push_scaled:
        ld a,h
        or l
        jr z,push_scaled.zero
        push hl
        exx
        pop hl
        ld b,0                  ; positive
        exx
        xor a
        ld b,a
        ld h,a
        ld l,a
        jp pack
push_scaled.zero:
        pace PACE.push_zero
        jp zero

; Also gives A = C.
        org $158A               ;; Pop into BC, rounded, without its sign. Carry if too big, zero flag clear if negative. HL and DE end as after RST 28
pop_bc: call pop_value
        cp BIAS
        jr c,pop_bc.zero        ; under a half
        sub WORD_EXPONENT+1     ; A counts up to zero, once for each shift and once more
        ccf
        jr c,pop_bc.sign
        ld h,e
        ld l,d
        set SIGN,h
        cp -8
        jr nc,pop_bc.bits
        add a,8                 ; a whole byte at once
        ld c,l
        ld l,h
        ld h,0
pop_bc.bits:
        rl c                    ; carry is always the bit after the point
        jr pop_bc.count
pop_bc.shift:
        srl h
        rr l
pop_bc.count:
        inc a
        jr nz,pop_bc.shift
        ld b,a
        ld c,a
        adc hl,bc               ; rounds, and carries if that makes 65536
        ld b,h
        ld c,l
pop_bc.sign:
        bit SIGN,e
        ld a,c
        jp stack_pointers
pop_bc.zero:
        xor a
        ld b,a
        ld c,a
        jr pop_bc.sign

        org $15CD               ;; The same, into A
pop_a:  call pop_bc
        ret c
        push af                 ; the zero flag must outlast the test of B
        inc b
        djnz pop_a.too_big
        pop af
        ret
pop_a.too_big:
        pop af
        scf
        ret

        org $0EA7               ;; Pop 0 to 65535 into BC, or give report B
pop_whole:
        call pop_bc
        jr c,raise_out_of_range
        ret z
raise_out_of_range:
        raise OUT_OF_RANGE

; Pops -255 to 255, or gives report B. A = its size; Z unless it is negative.
pop_size:
        call pop_a
        ret nc
        jr raise_out_of_range

; Also gives A = C.
        org $0BF5               ;; Pop into B, then into C, without their signs. Report B above 255
pop_pair:
        call pop_size
        push af
        call pop_size
        pop bc
        ld c,a
        ret

        org $0C02               ;; Pop into A without its sign, which is 01 or FF in C. Report B above 255
pop_size_and_sign:
        call pop_size
        ld c,1
        ret z
        ld c,-1
        ret

; INT rounds down. For a negative number that is one less than truncating, unless it is whole already.
        org at.int
int:    call top
        jr nc,truncate
        pace PACE.int_negative
        script
        db op.dup, op.truncate, op.swap, op.over, op.minus, op.drop+FINAL
        ret z
        script
        db op.one, op.minus+FINAL
        ret

; Clears the bits after the binary point, from the last one up.
truncate:
        pace PACE.truncate
        call top
        ld a,BIAS+MANTISSA_BITS
        sub (hl)                ; how many there are
        ret c
        ret z
        cp MANTISSA_BITS
        jp nc,replace_by_zero
        ld b,a
        ld c,%11111110
        ld hl,(STKEND)
truncate.byte:
        dec hl
truncate.bit:
        ld a,(hl)
        and c
        ld (hl),a
        dec b
        ret z
        rlc c                   ; the clear bit comes out after the eighth
        jr c,truncate.bit
        jr truncate.byte
