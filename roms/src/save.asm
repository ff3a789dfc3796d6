; SAVE. A tape holds the name, its last character inverted, then memory from VERSN to E_LINE: the program,
; its screen and its variables. NXTLIN is among them, so a program that saves itself carries on when loaded.
;
; A bit is a burst of 300 us pulses, then 1.3 ms of silence. The cassette socket carries the TV's sync
; signal: an IN takes it low and an OUT high.
;
; Emulators trap send_program to save at once, and some overwrite its first six bytes.

PULSES_FOR_0 equ 4
PULSES_FOR_1 equ 9

        org at.save
save:   call take_name
        jp nz,send_program
        raise NO_NAME

; Pops a name, inverts its last character where it stands and stops the display. HL = the name; Z if
; it is empty.
        org at.take_name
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
        set INVERSE_BIT,(hl)
take_name.done:
        call fast_for_now
        ex de,hl
        pop af
        ret

        org $02FC               ;; SAVE, in FAST mode, with its name at HL. Ends through 0207
send_program:
        ld b,245                ; 5.1 s of silence
send_program.silence:
        call check_break
        pace 100                ; 67,287 T
        djnz send_program.silence
send_program.name:
        call send_byte
        ld a,(hl)
        inc hl
        rla                     ; the last character is inverted
        jr nc,send_program.name
        ld hl,VERSN
send_program.image:
        call send_byte
        call next_image_byte
        jr nz,send_program.image
        jp restore_mode

        org $031E               ;; Send the byte at HL to tape, in FAST mode. Keeps DE and HL
send_byte:
        push de
        ld e,(hl)
        ld d,8
send_byte.bit:
        rlc e
        call send_bit
        dec d
        jr nz,send_byte.bit
        pop de
        ret

; Sends the bit in carry. The counts make the pulses as long as a ZX81's, to the T-state.
        org at.send_bit
send_bit:
        ld c,PULSES_FOR_0
        jr nc,send_bit.pulse
        ld c,PULSES_FOR_1
send_bit.pulse:
        out (SYNC_OFF),a
        ld b,35                 ; 492 T high
        djnz $
        call test_break         ; its IN ends the pulse
        jp nc,raise_break
        ld b,30                 ; 483 T low
        djnz $
        dec c
        jp nz,send_bit.pulse
        pace 23                 ; 4070 T; with the rest, the last low lasts 4872 T
        ld b,19
        djnz $
        ret

; Steps HL on. Z at the end of the image.
        org at.next_image_byte
next_image_byte:
        inc hl
        ld bc,(E_LINE)
        or a
        sbc hl,bc
        add hl,bc               ; keeps Z
        ret
