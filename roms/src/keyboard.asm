; Reading the keys.

; Scans the eight half-rows. A clear bit of L is a half-row with a key down, and one of H, from bit 1,
; is that key's column. Bit 0 of H is clear for SHIFT. Also sets MARGIN, from the 50/60 Hz link.
        org $02BB
scan_keyboard:
        ld bc,$FE00+KEYBOARD
        ld hl,$FFFF
        in a,(c)
        ld d,a
        or 1                    ; SHIFT does not count as a key
scan_keyboard.row:
        or $E0
        ld e,a
        and h
        ld h,a
        ld a,e
        add a,1                 ; carry if none is down
        rr l
        rlc b
        jp nc,finish_scan
        in a,(c)
        jr scan_keyboard.row

        org at.finish_scan
finish_scan:
        rr d
        rl h
        ld a,d
        and $20
        add a,$E0               ; carry for 50 Hz
        sbc a,a
        and 55-31
        add a,31
        ld (MARGIN),a
        push hl                 ; the scan takes 755 T, which times vertical sync
        pop hl
        ret

; BC = a result of scan_keyboard. For exactly one key, sets carry and points HL at its code; A and DE are
; its place in the table, from 1.
        org $07BD
decode_key:
        ld hl,keys-7
        ld de,KEY_COUNT
        sra b
        jr c,decode_key.row
        add hl,de
decode_key.row:
        ld e,5
        ld a,c
        call decode_key.count
        ret nc
        ld e,1
        ld a,b
        call decode_key.count
        ret nc
        ld a,l
        add a,1-keys
        ld e,a
        ret
decode_key.count:               ; adds DE to HL for each bit up to the clear one
        cpl
decode_key.bit:
        add hl,de
        srl a
        ret z
        jr nc,decode_key.bit
        or a
        ret

; Carry is clear if BREAK is down.
        org $0F46
test_break:
        ld a,$7F
        in a,(KEYBOARD)
        rra
        ret

; Waits for a fresh key, showing the picture even in FAST mode. HL points at its code.
        org at.wait_for_key
wait_for_key:
        ld hl,CDFLAG
        bit SLOW_NOW,(hl)
        call z,frame
        ld hl,CDFLAG
wait_for_key.idle:
        ld a,(hl)
        and 1<<SLOW_NOW | 1<<KEY_READY
        cp 1<<SLOW_NOW
        jr z,wait_for_key.idle
        rra
        jr nc,wait_for_key      ; FRAMES ran out
        ld bc,(LAST_K)
        call forget_key
        call decode_key
        jr nc,wait_for_key
        ret

forget_key:
        res KEY_READY,(iy+CDFLAG-SYS)
        ld (iy+DEBOUNCE-SYS),$FF
        ret
