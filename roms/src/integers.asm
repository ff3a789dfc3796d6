; Whole numbers: INT, and moving between registers and the calculator stack.

        org $151D
push_a: ld c,a
        ld b,0
        fixed $1520
push_bc:
        ld h,b
        ld l,c
        ld c,128+16

; Pushes HL / 65536 with exponent C.
push_scaled:
        ld a,h
        or l
        jr z,push_scaled.zero
        push hl
        exx
        pop hl
        ld b,0
        exx
        xor a
        ld b,a
        ld h,a
        ld l,a
        jp pack
push_scaled.zero:
        pace 900
        jp zero

ten:    ld a,10
        jr push_a

; Pops a number, rounded, into BC, with A = C. Carry if it is too big; Z unless it is negative.
        org $158A
pop_bc: call pop_value
        cp 128
        jr c,pop_bc.zero
        sub 128+17
        ccf
        jr c,pop_bc.sign
        ld h,e
        ld l,d
        set 7,h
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
        adc hl,bc
        ld b,h
        ld c,l
pop_bc.sign:
        bit 7,e
        ld a,c
        ret
pop_bc.zero:
        xor a
        ld b,a
        ld c,a
        jr pop_bc.sign

; As pop_bc, for a byte in A.
        org $15CD
pop_a:  call pop_bc
        ret c
        xor a
        cp b
        bit 7,e
        ld a,c
        ret

; Pops 0 to 65535 into BC, or gives report B.
        org $0EA7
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

        org at.int
int:    call top
        jr nc,truncate
        pace 1500
        script
        db op.dup, op.truncate, op.swap, op.over, op.minus, op.drop+THEN_CODE
        ret z
        script
        db op.one, op.minus+LAST

; Clears the bits after the binary point.
truncate:
        pace 1450
        call top
        ld a,128+32
        sub (hl)
        ret c
        ret z
        cp 32
        jr nc,truncate.all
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
        rlc c
        jr c,truncate.bit
        jr truncate.byte
truncate.all:
        script
        db op.drop, op.zero+LAST
