; PLOT and UNPLOT: 64 by 44 pixels, counted from the lower left. A pixel is a quarter of a character.
;
; In codes 0 to 7, bit 0 is the upper left quarter, bit 1 the upper right and bit 2 the lower left. The
; shapes with the lower right quarter black are the inverses of those. So a cell is turned into four plain
; bits, changed, and turned back.

TOP_PIXEL   equ 2*(ROWS-LOWER_ROWS)-1
UPPER_LEFT  equ %0001
LOWER_LEFT  equ %0100
LOWER_RIGHT equ 3               ; as a bit number
QUARTERS    equ %1111
NOT_BLOCKS  equ %01111000       ; no such shape has any of these bits
T_ADDR_UNPLOT equ $9E

        org at.plot
unplot: xor a
        jr plot.pop
plot:   ld a,$FF
plot.pop:
        push af
        call pop_pair
        pop af
        jp set_pixel

        org $0BB2               ;; PLOT C,B, or UNPLOT if the low byte of T_ADDR is 9E or more
plot_by_t_addr:
        ld a,(T_ADDR)
        cp T_ADDR_UNPLOT
        sbc a,a

; Makes pixel C across, B up black if A is $FF, or white if it is 0.
set_pixel:
        ld (COORDS),bc
        push af
        ld a,TOP_PIXEL
        sub b
        jp c,raise_out_of_range
        ld e,UPPER_LEFT         ; E = the pixel's bit
        srl a
        ld b,a
        jr nc,set_pixel.across
        ld e,LOWER_LEFT
set_pixel.across:
        srl c
        jr nc,set_pixel.cell
        sla e
set_pixel.cell:
        push de
        call print_at
        pop de
        ld a,(hl)
        and NOT_BLOCKS
        ld a,(hl)
        jr z,set_pixel.graphic
        xor a                   ; any other character is wiped
set_pixel.graphic:
        bit INVERSE_BIT,a
        call nz,set_pixel.invert
        ld d,a
        pop af
        xor d                   ; takes bit E from A, and the others from D
        and e
        xor d
        bit LOWER_RIGHT,a
        call nz,set_pixel.invert
        emit
        ret
set_pixel.invert:
        xor INVERSE+QUARTERS
        ret
