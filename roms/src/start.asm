; Power-on and NEW.

        org $0000
        out (NMI_OFF),a         ; the generator may be on at power-on
        ld bc,$7FFF             ; RAM beyond 16K is used only when RAMTOP is poked
        jp start

        org at.new
new:    call fast_for_now
        ld bc,(RAMTOP)
        dec bc
        jp start

; Starts afresh. BC = the highest address that may be used.
        org $03CB
start:  out (NMI_OFF),a
        ld h,b
        ld l,c
        ld a,high (SYS-1)
start.wipe:
        ld (hl),0
        dec hl
        cp h
        jr nz,start.wipe

; RAM ends at the first byte that is not zero: either nothing is there, or it is this mark seen again
; through the mirror of a 1K or 2K machine.
        inc hl
        dec (hl)                ; which is also ERR_NR's $FF
start.count:
        inc hl
        ld a,(hl)
        or a
        jr nz,start.top
        dec bc
        ld a,b
        cp high SYS
        jr nc,start.count
start.top:
        ld (RAMTOP),hl
        ld sp,hl
        ld hl,END_OF_GOSUBS*256
        push hl
        ld hl,-2
        add hl,sp
        ld (ERR_SP),hl          ; where the return address of any call from here will lie

        ld iy,SYS
        im 1
        ld a,high font
        ld i,a
        ld hl,MEMBOT
        ld (MEM),hl
        ld hl,PROGRAM+25        ; no program, and the smallest display file
        ld (VARS),hl
start.row:
        dec hl
        ld (hl),NEWLINE
        ld a,l
        cp low PROGRAM
        jr nz,start.row
        ld (D_FILE),hl
        call clear
        call clear_printer_buffer
        call cls
        call slow
        jp fresh_line
