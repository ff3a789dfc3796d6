; The picture. The ZX81 has no video chip to speak of: the CPU makes each frame.
;
;   vertical sync   6 lines    read the keyboard
;   top margin      MARGIN     SLOW: the program runs, and an NMI counts each line in A'
;   picture         1 + 192    the CPU "executes" the display file
;   bottom margin   MARGIN     as the top
;
; Fetched through its mirror above $8000, a character goes to the ULA and the CPU gets a NOP. The
; NEWLINE that ends a row is a HALT. INT is wired to bit 6 of the refresh address, so R times the line.
;
; Programs with their own display drivers call these routines and count on every T-state in them.

; INT: a scan line has ended. C = lines left in this row, B = rows left, HL = the row, A = R's start.
; Either way round, the next line starts 58 T from here.
        org $0038
        dec c
        jp z,next_row
        pop de                  ; the same row again: forget where it ended
        ret z                   ; never taken
        jr scan_line
next_row:
        pop hl
        dec b
        ret z                   ; to the caller of draw_rows
        set 3,c                 ; eight lines
scan_line:
        ld r,a
        ei
        jp (hl)

; A margin is over. HALT gets the CPU in step with the line, to the T-state.
end_margin:
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld a,$80
        ld hl,(D_FILE)
        or h
        ld h,a
        halt
        out (NMI_OFF),a
        jp (ix)

; NMI: A' counts up to zero. This takes 32 T while it is negative and 39 T when it is positive.
        org $0066
        ex af,af'
        inc a
        jp p,nmi.rare
        ex af,af'
        ret
nmi.rare:
        jr z,end_margin
        ex af,af'
        ret

; Goes back to SLOW if that is the mode asked for.
        org $0207
restore_mode:
        ld hl,CDFLAG
        ld a,(hl)
        add a,a
        ret c
        ret p
        set SLOW_NOW,(hl)
        jp start_frame

; Sends the vertical sync and returns with the top margin under way.
        org $0220
start_frame:
        push af
        push bc
        push de
        push hl
        jr frame                ; 12 T

; In FAST mode this is a loop, which returns when a key is ready or FRAMES runs out.
frame:  ld hl,(FRAMES)
        dec hl
        ld (FRAMES),hl
frame.counted:
        ld a,h
        and $7F
        or l
        jr nz,frame.sync
        ld a,(CDFLAG)
        or h
        ld h,l                  ; $8000 becomes 0, so that bit 15 is set again next time
        ld (FRAMES),hl
        ret p
frame.sync:
        jr $+2                  ; sync starts 191 T after start_frame
        jr $+2
        call scan_keyboard

; A key is ready when two scans agree on it and DEBOUNCE has run down since the last one.
        ld bc,(LAST_K)
        ld (LAST_K),hl
        ld a,b
        cp $FE
        sbc a,a
        ld e,a                  ; $FF if a key was down
        or a
        sbc hl,bc
        cpl
        or h
        or l
        ld hl,DEBOUNCE
        or (hl)
        sub 1                   ; carry if it is; a branch would make the sync vary
        ld a,(CDFLAG)
        res KEY_READY,a
        adc a,0
        ld (CDFLAG),a
        and 1<<SLOW_NOW | 1<<KEY_READY
        dec a
        ret z
        ld a,(hl)
        or e
        and $1F
        rra
        ld (hl),a
        jp end_sync

        org $0272
end_sync:
        ld b,22                 ; and lasts 1232 T
        djnz $
        nop
        out (SYNC_OFF),a
        ld hl,(D_FILE)
        set 7,h
        call margin

; The standard picture: IX points here during the top margin. The display file's first NEWLINE is drawn
; as a row of one blank line.
        fixed $0281
        ld bc,25*256+1
        ld a,i                  ; 9 T
        ld a,$F5
        call draw_rows
        dec hl
        call margin
        jp frame

; Starts a margin, and goes on after the call when it is over.
        fixed $0292
margin: pop ix
        ld c,(iy+MARGIN-SYS)
        bit SLOW_NOW,(iy+CDFLAG-SYS)
        fixed $029B
        jr z,fast_margin
        ld a,c
        fixed $029E
        dec a
        neg
        ex af,af'
        out (NMI_ON),a
        fixed $02A4
        pop hl
        pop de
        pop bc
        pop af
        ret

; With no program to run, a margin is C lines of the empty row at HL.
fast_margin:
        ld b,1
        ld a,$FC
        call draw_rows
        dec hl
        ex (sp),hl              ; 38 T, to match the end of a SLOW margin
        ex (sp),hl
        jp (ix)

; Draws B rows from HL, with C lines in the first. A = R's start for the first line.
        org $02B5
draw_rows:
        ld r,a
        ld a,$DD                ; 32 characters and a HALT later, bit 6 of R falls
        ei
        jp (hl)

; Stops the display, but remembers the mode asked for.
        org $02E7
fast_for_now:
        bit SLOW_NOW,(iy+CDFLAG-SYS)
        ret z
        halt                    ; just after an NMI, there is time to turn them off
        out (NMI_OFF),a
        res SLOW_NOW,(iy+CDFLAG-SYS)
        ret

        org $0F23
fast:   res SLOW_WANTED,(iy+CDFLAG-SYS)
        jp fast_for_now

        org $0F2B
slow:   set SLOW_WANTED,(iy+CDFLAG-SYS)
        jp restore_mode

; PAUSE BC. With bit 15 set, only a key ends it.
        org at.pause
pause:  call fast_for_now
        ld h,b
        ld l,c
        ld (FRAMES),hl
        call frame.counted
        ld (iy+FRAMES+1-SYS),$FF
        jp restore_mode
