; Parts of strings: A$(3), A$(2 TO 5), A$( TO 5), A$(2 TO ) and A$(). Slicing only changes an address and a
; length, so it serves on both sides of a LET.

; While checking, this as the high byte of a length marks a variable, which may be an array.
ANY_DIMENSIONS equ $FF

; Applies any slices at CH_ADD to the BC characters at DE.
        org at.slices
slices: this_char
        cp OPEN
        ret nz
slice:  push de
        push bc
        next_char
        ld bc,1                 ; the start, if none is given
        cp CLOSE
        jr z,slice.to_end
        cp TOKEN_TO
        call nz,whole_number
        cp TOKEN_TO
        jr z,slice.range
        cp COMMA
        jr nz,slice.single
        pop bc                  ; it was a subscript, so check the next
        pop de
        ld a,b
        cp ANY_DIMENSIONS
        jr z,slice
        raise BAD_SYNTAX
slice.range:
        next_char
slice.to_end:
        pop hl
        push hl
        push bc
        ld b,h                  ; the end, if none is given, is the length
        ld c,l
        cp CLOSE
        call nz,whole_number
        jr slice.cut
slice.single:
        push bc

; From DE to BC, of HL characters. If that is backwards the result is empty, wherever they are.
slice.cut:
        call expect_close
        res NUMERIC,(iy+FLAGS-SYS)
        pop de
        pop hl
        bit RUNNING,(iy+FLAGS-SYS)
        jr z,slice.checked
        or a
        sbc hl,bc
        sbc a,a                 ; $FF if it ends beyond the string
        ld h,b
        ld l,c
        ld bc,0
        or a
        sbc hl,de
        jr c,slice.done
        inc a
        jr z,slice.outside
        ld a,d
        or e
slice.outside:
        jp z,raise_subscript
        inc hl
        ld b,h
        ld c,l
        dec de                  ; the start counts from 1
        jr slice.done
slice.checked:
        res 7,b                 ; no longer ANY_DIMENSIONS
slice.done:
        pop hl
        add hl,de
        ex de,hl
        jr slices
