; Power-on and NEW.

        org $0000               ;; Reset
reset:  out (NMI_OFF),a         ; the generator may be on at power-on
        ld bc,$7FFF             ; RAM beyond 16K is used only when RAMTOP is poked
        jp start

; NEW spares what is above RAMTOP, which is how machine code survives it.
        org at.new
new:    ld bc,(RAMTOP)
        dec bc
        call fast_for_now
        jp start

; There is no stack until RAMTOP is known.
        org $03CB               ;; Start afresh, with BC the highest address to use
start:  out (NMI_OFF),a
        ld h,b
        ld l,c
        ld a,high (SYS-1)
start.wipe:
        ld (hl),0
        dec hl
        cp h
        jr nz,start.wipe

; Mark the first byte. RAM ends at the next that is not zero: either nothing is there, or it is the mark
; seen again, since 1K or 2K repeats all the way up.
        inc hl
        dec (hl)                ; the mark is also ERR_NR's ALL_WELL
start.count:
        inc hl
        ld a,(hl)
        or a
        jr nz,start.top
        dec bc                  ; falls below SYS just as HL passes the limit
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
        ld a,high font          ; the ULA finds the font through I
        ld i,a
        ld hl,PROGRAM+1+ROWS    ; no program, and a display file of NEWLINEs alone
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
