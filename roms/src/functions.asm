; The functions and statements that reach into the machine, and random numbers.

; A negative byte counts back from 256.
        org at.poke
poke:   pace PACE.poke
        call pop_size
        jr z,poke.byte
        neg
poke.byte:
        push af
        call pop_whole
        pop af
        ld (bc),a
        ret

        org at.peek
peek:   pace PACE.peek
        call pop_whole
        jp read_byte

; Machine code finds the system variables as RAND USR leaves them on any ZX81. T_ADDR chooses PLOT for those
; who call plot_by_t_addr without setting it, and some programs take a checksum of all three.
T_ADDR_AT_USR equ $0C87
X_PTR_AT_USR  equ $C000

; Calls the address, with that in BC. The result is the BC that comes back.
        org at.usr
usr:    pace PACE.usr
        call pop_whole
        ld (iy+BREG-SYS),b
        ld hl,X_PTR_AT_USR
        ld (X_PTR),hl
        ld hl,T_ADDR_AT_USR
        ld (T_ADDR),hl
        ld hl,push_bc           ; where the code returns to; some programs count on finding it in HL
        call enter_code
        set NUMERIC,(iy+FLAGS-SYS) ; the code may have parsed a string
        ret

; These two stay put from one build to the next, so that an emulator can tell where BASIC reaches.
        org $1DF5
read_byte:
        ld a,(bc)
        jp push_a
enter_code:
        push hl
        push bc
        fixed $1DFB
jump_to_code:
        ret

; RAND 0, or RAND alone, takes the seed from the clock.
        org at.rand
rand:   ld h,b
        ld l,c
        ld a,h
        or l
        jr nz,rand.seed
        pace PACE.rand
        ld hl,(FRAMES)
rand.seed:
        ld (SEED),hl
        ret

; SEED + 1 is multiplied by 75, modulo 65537. So SEED becomes 75 * SEED + 74, and RND is SEED / 65536.
; Modulo 65537, each 65536 counts as -1: C counts the carries, to be taken away.
RND_FACTOR equ 75
        org at.rnd
rnd:    pace PACE.rnd
        ld de,(SEED)
        ld hl,RND_FACTOR-1
        ld bc,RND_FACTOR*256
rnd.add:
        add hl,de
        jr nc,rnd.next
        inc c
rnd.next:
        djnz rnd.add
        or a
        sbc hl,bc
        jr nc,rnd.done
        inc hl                  ; it wrapped round by 65536, and should have by 65537
rnd.done:
        ld (SEED),hl
        ld c,BIAS
        jp push_scaled
