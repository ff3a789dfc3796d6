; A TV frame, from top to bottom.
;
;   vertical sync   6 lines    count the frame and read the keyboard
;   top margin      MARGIN     SLOW: the program runs. FAST: blank lines are drawn
;   picture         1 + 192    see display.asm
;   bottom margin   MARGIN     as the top
;
; It is written as a loop. In SLOW mode each `call margin` goes off to the program, and the NMI brings it
; back. In FAST mode the program waits, and the loop returns when a key is ready or FRAMES runs out.
;
; The TV needs every frame to be as long as the last, so the usual path has no branch that can vary.

        org at.frame
frame.count_goes_on:
        sbc hl,hl               ; spends 15 T, so that sync starts 191 T after start_frame
        jr frame.sync

        fixed $0220             ;; Send the vertical sync, scan the keys, count the frame and start the top margin
start_frame:
        push af
        push bc
        push de
        push hl
        jr frame

        org $0229               ;; The same, with AF, BC, DE and HL already pushed
frame:  ld hl,(FRAMES)
        dec hl
        fixed $022D             ;; The same, with HL the new value of FRAMES
frame.counted:
        ld (FRAMES),hl
        ld a,h
        add a,a                 ; the count is the low 15 bits
        or l
        jr nz,frame.count_goes_on
        ld a,(CDFLAG)           ; bit 7 is SLOW_NOW
        or h
        ld h,l                  ; $8000 becomes 0, so that bit 15 is set again next time
        ld (FRAMES),hl
        ret p                   ; a PAUSE is over
frame.sync:
        call scan_keyboard      ; its first IN starts the sync

; A key is ready when two scans agree on it and DEBOUNCE has run down since the last one.
        fixed $0241             ;; The rest of the sync, with HL a scan of the keys
        ld bc,(LAST_K)
        ld (LAST_K),hl
        ld a,b
        cp NO_COLUMN
        sbc a,a
        ld e,a                  ; $FF if a key was down
        or a
        sbc hl,bc
        cpl
        or h
        or l
        ld hl,DEBOUNCE
        or (hl)                 ; zero only if all three hold
        sub 1
        ld a,(CDFLAG)
        res KEY_READY,a
        adc a,0                 ; KEY_READY is bit 0
        ld (CDFLAG),a
        and 1<<SLOW_NOW | 1<<KEY_READY
        dec a
        ret z                   ; FAST, with a key
        ld a,(hl)
        or e                    ; a key that is down starts the count again
        and DEBOUNCE_BITS
        rra
        ld (hl),a
        jp end_sync
DEBOUNCE_BITS equ %11111        ; less the one shifted out at once: four frames

        org at.end_sync
end_sync:
        ld b,22                 ; sync lasts 1232 T
        djnz $
        nop
        fixed $0277             ;; End the sync and go on with the frame
        out (SYNC_OFF),a
        ld hl,(D_FILE)
        set MIRRORED,h
        call margin

; The display file's first NEWLINE is drawn as a row of one blank line, which gets R in step.
        fixed $0281             ;; IX during the top margin: the standard picture
picture:
        ld bc,256*(1+ROWS)+1
        ld a,i                  ; spends 9 T
        ld a,R_PICTURE_START
        call draw_rows
        dec hl                  ; the last NEWLINE: an empty row, for fast_margin
        call margin
        fixed $028F             ;; IX during the bottom margin
        jp frame

        fixed $0292             ;; Start a margin, resume the program, and go on after the call when the margin ends
margin: pop ix
        ld c,(iy+MARGIN-SYS)
        bit SLOW_NOW,(iy+CDFLAG-SYS)
        fixed $029B             ;; The same, leaving IX alone, with the lines in C and the zero flag clear
        jr z,fast_margin
        ld a,c
        fixed $029E             ;; The same, with the lines in A
        dec a                   ; the HALT in end_margin takes the last
        neg
        fixed $02A1             ;; The same, with A the count for the NMI
        ex af,af'
        fixed $02A2             ;; The same, with the count in A'
        out (NMI_ON),a
        fixed $02A4             ;; Pop HL, DE, BC and AF, and return
        pop hl
        pop de
        fixed $02A6             ;; Pop BC and AF, and return
        pop bc
        pop af
        ret

        fixed $02A9             ;; A FAST margin: draw C lines of the empty row at HL, and jump to IX
fast_margin:
        ld b,1
        ld a,R_MARGIN_START
        call draw_rows
        dec hl
        ex (sp),hl              ; 38 T, to match the end of a SLOW margin
        ex (sp),hl
        jp (ix)
