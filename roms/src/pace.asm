; The delays behind the `pace` and `long_pace` macros.

        org $0030
        ex (sp),hl
        push af
        ld a,(hl)
        inc hl
        jp delay

        org at.delay
long_delay:
        pace 1990
        djnz long_delay
        ret

delay:  ex (sp),hl
        ex (sp),hl
        dec a
        jr nz,delay
        pop af
        ex (sp),hl
        ret
