; A true hi-res (WRX) display driver, for hi-res.bas. Build it with: pasmo --bin hi-res.asm hi-res.bin
;
; While I points at RAM, the ULA's pattern is the byte at the refresh address. So a line is drawn by
; putting its address in I and R, and executing 32 blank characters.

BITMAP  equ $6000               ; 192 lines of 32 bytes

MARGIN  equ $0292               ; entry points that every ZX81 ROM has
SYNC    equ $0220
RESUME  equ $02A4

        org 16514               ; the first byte of a REM in the first line

start:  ld hl,BITMAP
        ld de,BITMAP+1
        ld bc,192*32-1
        ld (hl),0
        ldir
        ld hl,$4034             ; FRAMES changes as the top margin starts, with IX
        ld a,(hl)               ; pointing at the picture routine
wait:   cp (hl)
        jr z,wait
        ld ix,picture
        ret

picture:
        ld b,7                  ; these 131 T put the left edge where the text's is
        djnz $
        nop
        or 0
        ld hl,BITMAP
        ld de,32
        ld b,192
line:   ld a,h                  ; 207 T, once round
        ld i,a
        ld a,l
        call row+$8000
        add hl,de
        dec b
        jp nz,line

        call MARGIN
        call SYNC
        ld ix,picture
        jp RESUME

; Runs through its mirror, where only opcodes with bit 6 set reach the CPU.
row:    ld r,a
        ds 32
        ret nc                  ; always taken, and 1 T longer than RET
