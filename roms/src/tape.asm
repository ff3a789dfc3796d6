; SAVE and LOAD. A tape holds the name, its last character inverted, then memory from VERSN to E_LINE.
; A bit is a burst of 300 us pulses, four for 0 and nine for 1, then 1.3 ms of silence. The cassette
; socket carries the sync signal: an IN takes it low and an OUT high.
;
; Emulators trap $02FC and $0347 to save and load at once, and some overwrite the first bytes there.

        org at.save
save:   call take_name
        jp nz,send_program
        raise NO_NAME

load:   call take_name
        ex de,hl
        jp nz,receive_program
        set 7,d
        jp receive_program

; Pops a name, inverts its last character where it stands and stops the display. HL = the name; Z if
; it is empty.
take_name:
        call pop_value
        ld a,b
        or c
        push af
        jr z,take_name.done
        ld h,d
        ld l,e
        add hl,bc
        dec hl
        set 7,(hl)
take_name.done:
        call fast_for_now
        ex de,hl
        pop af
        ret

; HL = the name.
        org $02FC
send_program:
        ld de,LEAD_IN
        ld b,0
send_program.silence:
        call check_break
        djnz $
        dec de
        ld a,d
        or e
        jr nz,send_program.silence
send_program.name:
        call send_byte
        bit 7,(hl)
        inc hl
        jr z,send_program.name
        ld hl,VERSN
send_program.image:
        call send_byte
        call next_image_byte
        jr nz,send_program.image
        jp restore_mode
LEAD_IN equ 4841                ; 5.1 s

        org at.send_byte
send_byte:
        ld e,(hl)
        ld d,8
send_byte.bit:
        ld c,4
        rlc e
        jr nc,send_byte.pulse
        ld c,9
send_byte.pulse:
        out (SYNC_OFF),a
        ld b,33                 ; 492 T high
        djnz $
        ld a,i
        call check_break        ; its IN ends the pulse
        ld b,33                 ; 483 T low
        djnz $
        dec c
        jr nz,send_byte.pulse
        pace 4290               ; the last low lasts 4872 T
        ld b,3
        djnz $
        dec d
        jr nz,send_byte.bit
        ret

; Steps HL on. Z at the end of the image.
next_image_byte:
        inc hl
        ld bc,(E_LINE)
        or a
        sbc hl,bc
        add hl,bc
        ret

; DE = the name wanted, or bit 7 of D is set for any.
        org $0347
receive_program:
        call receive_byte
        jr c,receive_program    ; part of something else: wait for silence
        nop
receive_program.quiet:
        ld h,d
        ld l,e
receive_program.name:
        call receive_byte
        jr nc,receive_program.quiet
        bit 7,d
        jr nz,receive_program.matches
        ld a,c
        cp (hl)
        inc hl
        jr nz,receive_program
receive_program.matches:
        bit 7,c
        jr z,receive_program.name

; From here on the old program is lost, so a failure can only start afresh.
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
        res SLOW_NOW,(iy+CDFLAG-SYS)
        jp new

; Sets carry with a byte in C, or clears it after 5.4 ms of silence. Bursts are timed, not counted, in
; samples of about 100 T; each includes the silence that ends it.
BURST_ENDS equ 13
SHORTEST_0 equ 31
SHORTEST_1 equ 75
receive_byte:
        ld c,1                  ; shifted out after eight bits
receive_byte.bit:
        ld b,185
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
        add a,256-SHORTEST_1
        rl c
        jr nc,receive_byte.bit
        ret

; Carry = the tape's level. The IN and OUT draw the stripes.
sample: ld a,$7F
        in a,(KEYBOARD)
        out (SYNC_OFF),a
        bit 0,a
        jr z,receive_program.break
        rla
        ret
