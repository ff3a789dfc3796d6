; LOAD. save.asm describes the tape.
;
; Emulators trap receive_program to load at once, and some overwrite its first five bytes.

ANY_NAME equ 7                  ; a bit of D, which is clear in the address of a real name

        org at.load
load:   call take_name
        ex de,hl
        jp nz,receive_program
        set ANY_NAME,d
        jp receive_program

; Books teach RAND USR 836 as the way into a program that starts itself: it loads, then stops with report C.
; Machine code that calls the same address is returned to.
        org at.load_any
load_any:
        set ANY_NAME,d
        call receive_program
        pop af                  ; A = the high byte of the return address
        push af
        cp high push_bc         ; where USR's code returns
        ret nz
        raise BAD_SYNTAX

        org $0344               ;; LOAD the next program, in FAST mode. From USR, stop with report C and do not start it
        jp load_any

; A name is known by the silence before it.
        fixed $0347             ;; LOAD, in FAST mode, with its name at DE, or bit 7 of D set for any. Ends through 0207
receive_program:
        call receive_byte
        jr c,receive_program    ; part of something else
receive_program.quiet:
        ld h,d
        ld l,e
receive_program.name:
        call receive_byte
        jr nc,receive_program.quiet
        bit ANY_NAME,d
        jr nz,receive_program.matches
        ld a,c
        cp (hl)
        inc hl
        jr nz,receive_program
receive_program.matches:
        bit INVERSE_BIT,c
        jr z,receive_program.name

; From here on the old program is lost, so a failure can only start afresh. D = 0 says so.
        ld d,0
        ld (iy+E_LINE+1-SYS),$FF ; no end until the tape gives one
        ld hl,VERSN
receive_program.image:
        call receive_byte
        jr nc,receive_program.failed
        ld (hl),c
        call next_image_byte
        jr nz,receive_program.image
        jp restore_mode
receive_program.break:
        inc d
        dec d
        jp nz,raise_break
receive_program.failed:
        res SLOW_NOW,(iy+CDFLAG-SYS) ; the tape may have set it, and `new` would wait for an NMI
        jp new

; Carry = the tape's level. The IN and OUT draw the stripes on the TV.
sample: ld a,BREAK_HALF_ROW
        in a,(KEYBOARD)
        out (SYNC_OFF),a
        bit 0,a
        jr z,receive_program.break
        rla
        ret

; Bursts are timed, not counted, so a lost pulse does no harm. The unit is a sample, of about 100 T, and
; a burst's length includes the silence that ends it.
LONG_SILENCE equ 185            ; 5.4 ms
BURST_ENDS   equ 13
SHORTEST_0   equ 31             ; anything shorter is noise
SHORTEST_1   equ 75

; Sets carry with a byte in C, or clears it after a long silence. Keeps DE and HL.
        org at.receive_byte
receive_byte:
        ld c,1                  ; shifted out after eight bits
receive_byte.bit:
        ld b,LONG_SILENCE
receive_byte.wait:
        call sample
        jr c,receive_byte.burst
        djnz receive_byte.wait
        ret
receive_byte.burst:
        push de
        ld e,0
receive_byte.high:
        ld b,BURST_ENDS
receive_byte.low:
        inc e
        call sample
        jr c,receive_byte.high
        djnz receive_byte.low
        ld a,e
        pop de
        cp SHORTEST_0
        jr c,receive_byte.bit
        add a,-SHORTEST_1       ; carry = the bit
        rl c
        jr nc,receive_byte.bit
        ret
