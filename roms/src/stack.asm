; The calculator stack: values of five bytes, from STKBOT up to STKEND.
;
; A number is an exponent E, then a 32-bit mantissa M from a half to just under one, high byte first:
; M * 2 ** (E - 128). The top bit of M would always be set, so it holds the sign. Zero is five zeros.
;
;   1 = 81 00 00 00 00      10 = 84 20 00 00 00      -0.75 = 80 C0 00 00 00
;
; A string is an unused byte, its address and its length. Nothing marks which of the two a value is: the
; parser has already seen to it that the types agree.

BIAS equ 128                    ; the exponent of a half, and of all numbers up to one
SIGN equ 7                      ; a bit of the mantissa's first byte

; HL = the top value, A = its exponent. Z if it is zero; carry if it is negative. Keeps BC and DE.
        org at.top
top:    ld hl,(STKEND)
        dec hl
        dec hl
        dec hl
        dec hl
        ld a,(hl)
        rla
        dec hl
        ld a,(hl)
        inc a
        dec a
        ret

; As top, but pops it. Its bytes stay where they are.
        org at.drop
drop:   call top
        ld (STKEND),hl
        ret

; HL = the second value, DE = the top one.
        org at.second
second: call top
        ex de,hl
        ld hl,-VALUE
        add hl,de
        ret

        org $13F8               ;; Pop five bytes into A, E, D, C, B. A string is BC characters at DE
pop_value:
        call drop
load_value:                     ; the same from HL, which is left on the last
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ret

; Every push leaves HL at the new value.
        org at.push_value
over:   call second
        jr push_from
dup:    call top

; Pushes the five bytes at HL.
push_from:
        call load_value
        jr push_value

zero:   or a
        jr push_carry
one:    scf

; Pushes 1 if carry is set, or else 0.
push_carry:
        sbc a,a
        and BIAS+1

; Pushes 2 ** (A - 129), or zero if A is. Returns BC = 0.
power_of_two:
        ld bc,0
        ld d,b
        ld e,b

        fixed $12C3             ;; Push A, E, D, C, B, and keep them
push_value:
        push de
        push bc
        ld bc,VALUE
        call check_room
        ex de,hl
        pop bc
        pop de
        ld (STKEND),hl
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        ld (hl),a
        ret

; Pops a number, or BC bytes, to DE, and leaves DE after them.
        org at.pop_number_to
pop_number_to:
        ld bc,VALUE
pop_bytes:
        ld hl,(STKEND)
        or a
        sbc hl,bc
        ld (STKEND),hl
        ldir
        ret

        org $19F6               ;; Check that five bytes are free, and copy five from HL to DE, as LDIR does
copy_value:
        push hl
        push de
        ld bc,VALUE
        call check_room
        pop de
        pop hl
        ldir
        ret

        org at.swap
swap:   call second
        ld b,VALUE
swap.byte:
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        inc de
        inc hl
        djnz swap.byte
        ret
