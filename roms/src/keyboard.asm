; Reading the keys.
;
; The 40 keys are wired as eight half-rows of five. An IN from KEYBOARD reads the half-rows whose bits are
; clear in the high byte of the port's address. In the result, a clear bit from 0 to 4 is a key that is down.

FIRST_HALF_ROW equ %11111110    ; SHIFT Z X C V
BREAK_HALF_ROW equ %01111111    ; SPACE . M N B; SPACE is also BREAK
HALF_ROW_KEYS  equ 5
NOT_KEYS       equ %11100000    ; of which bit 7 is the tape, and bit 6 is set in a 50 Hz machine
NO_COLUMN      equ %11111110    ; a scan's H is at least this when no key but SHIFT is down

; A clear bit of L is a half-row with a key down, and one of H, from bit 1, is that key's column. Bit 0 of H
; is clear for SHIFT. The time never varies, since it is part of the vertical sync.
        org $02BB               ;; Scan the keyboard into HL, as LAST_K, in 755 T. Sets MARGIN
scan_keyboard:
        ld bc,FIRST_HALF_ROW*256+KEYBOARD
        ld hl,$FFFF
        in a,(c)
        ld d,a
        or 1                    ; SHIFT does not count as a key
scan_keyboard.row:
        or NOT_KEYS
        ld e,a
        and h
        ld h,a
        ld a,e
        add a,1                 ; carry if none is down
        rr l
        rlc b                   ; the clear bit comes out after the eighth
        jp nc,finish_scan
        in a,(c)
        jr scan_keyboard.row

; D = what the first half-row gave.
        org at.finish_scan
finish_scan:
        rr d
        rl h                    ; SHIFT
        ld a,d
        and 1<<5                ; the 50 Hz bit, shifted down with the rest
        add a,-(1<<5)           ; into carry
        sbc a,a
        and MARGIN_50HZ-MARGIN_60HZ
        add a,MARGIN_60HZ
        ld (MARGIN),a
        push hl                 ; spends 21 T
        pop hl
        ret

; The code is at keys + 5 * half-row + column - 1, as SHIFT has no entry. add_position counts both from 1.
        org $07BD               ;; Decode BC from a scan. For one key: carry, HL at its code, A and DE its place in the table
decode_key:
        ld hl,keys-HALF_ROW_KEYS-2
        ld de,KEY_COUNT
        sra b
        jr c,decode_key.row
        add hl,de               ; shifted_keys
decode_key.row:
        ld e,HALF_ROW_KEYS
        ld a,c
        call add_position
        ret nc
        ld e,1
        ld a,b
        call add_position
        ret nc
        ld a,l
        add a,1-keys            ; always carries
        ld e,a
        ret

; Adds DE to HL for each bit of A up to the clear one. Sets carry if exactly one is clear.
        org at.add_position
add_position:
        cpl
add_position.bit:
        add hl,de
        srl a
        ret z
        jr nc,add_position.bit
        or a
        ret

        org $0F46               ;; Clear carry if BREAK is down, then as 0F4B
test_break:
        ld a,BREAK_HALF_ROW
        in a,(KEYBOARD)
        rra

; Keeps all registers.
        fixed $0F4B             ;; Clear bit 0 of CDFLAG and restart DEBOUNCE, so that only a fresh key counts
forget_key:
        res KEY_READY,(iy+CDFLAG-SYS)
        ld (iy+DEBOUNCE-SYS),$FF
        ret

; Waits for a fresh key, showing the picture even in FAST mode. HL points at its code.
        org at.wait_for_key
wait_for_key:
        ld hl,CDFLAG
        bit SLOW_NOW,(hl)
        call z,frame
        ld hl,CDFLAG
wait_for_key.idle:              ; in SLOW mode, the frames that interrupt this loop set KEY_READY
        ld a,(hl)
        and 1<<SLOW_NOW | 1<<KEY_READY
        cp 1<<SLOW_NOW
        jr z,wait_for_key.idle
        rra                     ; KEY_READY
        jr nc,wait_for_key      ; FRAMES ran out
        ld bc,(LAST_K)
        call forget_key
        call decode_key
        jr nc,wait_for_key      ; two at once
        ret
