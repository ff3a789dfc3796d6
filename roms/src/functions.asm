; Comparisons, logic, and the functions and statements that reach into the machine.

; B = the entry in `operators`; C has the type of the operands.
        org at.compare
compare:
        push bc
        bit 3,b
        call nz,swap
        pop bc
        push bc
        bit 6,c
        jr nz,compare.numbers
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
        and b
        jp nz,one
        jp zero

        org at.logic
logic_or:
        pace 350
        call drop
        ret z
        call drop
        jp one

; Five zero bytes are also the empty string, so this serves both types.
logic_and:
        pace 350
        call drop
        ret nz
        call drop
        jp zero

logic_not:
        pace 350
        call drop
        jp z,one
        jp zero

        org at.sgn
sgn:    call top
        ret z
        push af
        script
        db op.drop, op.one+THEN_CODE
        pop af
        ret nc
        jr negate

unary_minus:
        pace 650
        jr negate

abs:    pace 650
        call top
        ret nc
negate: call top
        ret z
        inc hl
        ld a,(hl)
        xor $80
        ld (hl),a
        ret

        org at.poke
poke:   pace 500
        call pop_size
        jr z,poke.byte
        neg
poke.byte:
        push af
        call pop_whole
        pop af
        ld (bc),a
        ret

        org at.usr
peek:   pace 1400
        call pop_whole
        jp read_byte

usr:    pace 2000
        call pop_whole
        ld hl,push_bc           ; some programs count on finding this in HL
        call enter_code
        set NUMERIC,(iy+FLAGS-SYS) ; the code may have parsed a string
        ret

; These are at fixed addresses so that an emulator can tell when BASIC reaches into the ROM.
        org $1DF5
read_byte:
        ld a,(bc)
        jp push_a
enter_code:
        push hl
        push bc
        fixed $1DFB
        ret

        org at.rand
rand:   ld a,b
        or c
        jr nz,rand.seed
        pace 1900
        ld bc,(FRAMES)
rand.seed:
        ld (SEED),bc
        ret

; SEED becomes 75 * SEED + 74, modulo 65537. Modulo that, each 65536 counts as -1.
        org at.rnd
rnd:    long_pace 32
        ld de,(SEED)
        ld hl,74
        ld bc,75*256
rnd.add:
        add hl,de
        jr nc,rnd.next
        inc c
rnd.next:
        djnz rnd.add
        or a
        sbc hl,bc
        jr nc,rnd.done
        inc hl
rnd.done:
        ld (SEED),hl
        ld c,128
        jp push_scaled
