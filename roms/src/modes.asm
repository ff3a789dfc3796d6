; SLOW, FAST and PAUSE.
;
; SLOW shows a steady picture and leaves the program a quarter of the time. FAST gives it all the time, and
; shows a picture only while waiting for a key. The tape and the printer need exact timing, so they go FAST
; for now: CDFLAG holds both the mode in force and the mode asked for.

        org $0207               ;; Return to the mode asked for
restore_mode:
        ld hl,CDFLAG
        ld a,(hl)
        add a,a                 ; carry = SLOW_NOW, sign = SLOW_WANTED
        ret c
        ret p
        set SLOW_NOW,(hl)
        jp start_frame

        org $02E7               ;; Go FAST for now, remembering the mode asked for
fast_for_now:
        bit SLOW_NOW,(iy+CDFLAG-SYS)
        ret z
        halt                    ; just after an NMI, there is time to turn them off
        out (NMI_OFF),a
        res SLOW_NOW,(iy+CDFLAG-SYS)
        ret

        org $0F23               ;; FAST
fast:   res SLOW_WANTED,(iy+CDFLAG-SYS)
        jp fast_for_now

        org $0F2B               ;; SLOW
slow:   set SLOW_WANTED,(iy+CDFLAG-SYS)
        jp restore_mode

; The FAST frame loop does the waiting. With bit 15 of BC set, only a key ends it.
        org $0F35               ;; PAUSE for BC frames, or until a key
pause:  ld h,b
        ld l,c
        call fast_for_now
        call frame.counted
        ld (iy+FRAMES+1-SYS),$FF ; sets bit 15: no longer a PAUSE
        call restore_mode
        jr forget_key
