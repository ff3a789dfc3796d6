; PLOT and UNPLOT: 64 by 44 pixels, four to a character.

        org at.plot
unplot: xor a
        jr plot.pop
plot:   ld a,$FF
plot.pop:
        push af
        call pop_pair
        pop af
        jp set_pixel

; Machine code chooses between PLOT and UNPLOT by the low byte of T_ADDR.
        org $0BB2
        ld a,(T_ADDR)
        cp $9E
        sbc a,a

; Makes pixel C across, B up black if A is $FF, or white if it is 0.
; Codes 0 to 7 have a bit for each quarter but the lower right; their inverses supply that.
set_pixel:
        push af
        ld (COORDS),bc
        ld a,43
        sub b
        jp c,raise_out_of_range
        ld e,1
        srl a
        ld b,a
        jr nc,set_pixel.across
        ld e,4
set_pixel.across:
        srl c
        jr nc,set_pixel.cell
        sla e
set_pixel.cell:
        push de
        call print_at
        pop de
        ld a,(hl)
        and $78
        ld a,(hl)
        jr z,set_pixel.graphic
        xor a                   ; any other character is wiped
set_pixel.graphic:
        bit 7,a
        call nz,set_pixel.invert
        ld d,a
        pop af
        xor d
        and e
        xor d
        bit 3,a
        call nz,set_pixel.invert
        emit
        ret
set_pixel.invert:
        xor INVERSE+15
        ret
