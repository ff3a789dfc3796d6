; Drawing the picture. The ZX81 has no video chip to speak of: the CPU draws, by jumping into the screen.
;
; RAM appears again from $C000. When the CPU fetches an opcode up there, and the byte's bit 6 is clear, the
; ULA takes it as a character and gives the CPU a NOP. A NOP lasts 4 T, which is 8 pixels. The NEWLINE that
; ends a row has bit 6 set, so it does run, and it is HALT. That is why a row may be short.
;
; What ends the HALT is R. It counts fetches, even while halted, and the INT pin is wired to its bit 6. So R
; is loaded to make that bit fall at the end of the TV line. Each row is run eight times, and the ULA
; counts which line of the shapes to show.
;
; Programs with their own display drivers call these routines and count on every T-state in them.

MIRRORED equ 7                  ; the bit of a high byte that makes an address into its mirror
ROW_LINES equ 8

; Values for R, which interrupts after the fetch that it counts as 0: a whole line, and what is left of one.
R_WHOLE_LINE    equ -(COLUMNS+3)
R_PICTURE_START equ -11
R_MARGIN_START  equ -4

; The interrupt left on the stack the address after the HALT, which is the next row. Either way round,
; the next line starts 58 T from here.
        org $0038               ;; The line interrupt. C = lines left in the row, B = rows left, HL = the row
end_of_line:
        dec c
        jp z,next_row
        pop de                  ; the same row again
        ret z                   ; never taken: these four spend 17 T
        nop
        nop
        nop
        ld r,a
        ei                      ; takes effect after the jump
        fixed $0044             ;; `JP (HL)`, with which a driver can call a row
        jp (hl)

        org at.next_row
next_row:
        pop hl
        dec b
        ret z                   ; to the caller of draw_rows
        set 3,c                 ; ROW_LINES, in 1 T more than a load
        ld r,a
        ei
        jp (hl)

; Returns with HL after the last row.
        org $02B5               ;; Draw B rows from HL, with C lines in the first and R starting from A
draw_rows:
        ld r,a
        ld a,R_WHOLE_LINE
        ei
        jp (hl)

; In SLOW mode the program runs in the blank margins above and below the picture. The ULA then sends an NMI
; for each TV line, and A' counts them up to zero.
        org at.end_margin
end_margin:
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld a,1<<MIRRORED
        ld hl,(D_FILE)
        or h
        ld h,a
        halt                    ; the ULA holds back the NMI that ends this until an exact T-state of the line
        out (NMI_OFF),a
        jp (ix)

; This takes 32 T while A' is negative. It takes 39 T when it is positive, as for the NMI that ends that HALT.
        fixed $0066             ;; The NMI. When A' reaches 0: push AF, BC, DE and HL, and jump to IX
nmi:    ex af,af'
        inc a
        jp p,nmi.rare
        ex af,af'
        ret
nmi.rare:
        jr z,end_margin
        ex af,af'
        ret
