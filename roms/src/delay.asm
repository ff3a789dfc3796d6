; The delay behind the `pace` macro.
;
; Programs expect RST $30 to make room in the workspace, and no other restart is free. The ROM never asks
; it for room and programs never ask it for a delay, so the return address tells which is meant. A restart
; is two bytes shorter than a call, at each of some fifty places.

        org $0030               ;; RST 30: add BC bytes to the workspace. DE is the first and HL the last
restart_30:
        ex (sp),hl
        push af
        ld a,h
        jp delay

; Each round is one turn shorter than the last, so one byte spans 165 T to 428,000 T, in steps that are
; fine where the delay is short. In all, n rounds take 137 + 15 n + 13 n (n + 1) / 2 T.
        org at.delay
delay:  cp high ROM_END
        jr nc,delay.not_meant
        ld a,(hl)
        inc hl                  ; return past the operand
        push bc
delay.round:
        ld b,a
        djnz $
        dec a
        jr nz,delay.round
        pop bc
        pop af
        ex (sp),hl
        ret
delay.not_meant:
        pop af
        ex (sp),hl
        jp reserve
