; Comparisons, logic and signs. Any number but 0 is true; a test gives 1 or 0.

IF_LESS    equ 1<<0             ; the outcomes that make a relation true
IF_EQUAL   equ 1<<1
IF_GREATER equ 1<<2
REVERSED   equ 3                ; a bit: swap the two first. A subtraction's rounding depends on its order

; In the order of their literals.
        org at.relations
relations:
        db IF_LESS+IF_EQUAL                     ; <=
        db IF_LESS+IF_EQUAL+(1<<REVERSED)       ; >=
        db IF_LESS+IF_GREATER                   ; <>
        db IF_GREATER                           ; >
        db IF_GREATER+(1<<REVERSED)             ; <
        db IF_EQUAL                             ; =

RELATION   equ %00000111        ; of the literal: which one, from 1
OF_STRINGS equ 4                ; a bit of the literal

; B = the literal. Numbers are compared by subtracting them.
        org at.compare
compare:
        ld a,b
        and RELATION
        ld e,a
        ld d,0
        ld hl,relations-1
        add hl,de
        ld c,(hl)
        push bc
        bit REVERSED,c
        call nz,swap
        pop bc
        push bc
        bit OF_STRINGS,b
        jr z,compare.numbers
        call compare_strings
        jr compare.decide
compare.numbers:
        call minus
        call drop
compare.decide:
        pop bc
        ld a,IF_EQUAL
        jr z,compare.test
        ld a,IF_LESS
        jr c,compare.test
        ld a,IF_GREATER
compare.test:
        and c
        neg                     ; carry unless zero
        jp push_carry

; x OR y is x if y is 0, and otherwise 1.
        org at.logic_or
logic_or:
        pace PACE.or
        call drop
        ret z
        call drop
        jp one

; x AND y is x unless y is 0. Five zero bytes are also the empty string, so this serves both types.
        org at.logic_and
logic_and:
        pace PACE.and
        call drop
        ret nz
replace_by_zero:
        call drop
        jp zero

        org at.logic_not
logic_not:
        pace PACE.not
        call drop
        cp 1                    ; carry for an exponent of 0
        jp push_carry

        org at.is_positive
is_positive:
        call negate
is_negative:
        call drop
        jp push_carry

        org at.sgn
sgn:    call top
        ret z
        push af
        script
        db op.drop, op.one, op.end
        pop af
        ret nc
        jr negate

unary_minus:
        pace PACE.negate
        jr negate

abs:    pace PACE.abs
        call top
        ret nc
negate: call top
        ret z                   ; zero has no sign
flip_sign:                      ; of the number at HL
        inc hl
        ld a,(hl)
        xor 1<<SIGN
        ld (hl),a
        ret
