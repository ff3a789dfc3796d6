; Strings. On the calculator stack one is its address and length; new text goes in the workspace.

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
        ld bc,1
        cp CLOSE
        jr z,slice.to_end
        cp TOKEN_TO
        call nz,whole_number
        cp TOKEN_TO
        jr z,slice.range
        cp COMMA
        jr nz,slice.single
        pop bc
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
        ld b,h
        ld c,l
        cp CLOSE
        call nz,whole_number
        jr slice.cut
slice.single:
        push bc

; From DE to BC. If that is backwards the result is empty, wherever they are.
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
        jp z,raise_subscript
        ld a,d
        or e
        jp z,raise_subscript
        inc hl
        ld b,h
        ld c,l
        dec de
        jr slice.done
slice.checked:
        res 7,b                 ; no longer ANY_DIMENSIONS
slice.done:
        pop hl
        add hl,de
        ex de,hl
        jr slices

        org at.join
join:   call swap
        call pop_value
        call to_workspace
        push de
        push bc
        call pop_value
        call to_workspace
        pop hl
        add hl,bc
        ld b,h
        ld c,l
        pop de
        jp push_value

; Pops two strings. Z if they are the same; carry if the first comes before the second.
        org at.compare_strings
compare_strings:
        pace 650
        call pop_value
        push de
        push bc
        call pop_value
        pop hl
        or a
        sbc hl,bc
        jr nc,compare_strings.lengths
        add hl,bc
        ld b,h
        ld c,l
        or 1                    ; the first is longer
        jr compare_strings.start
compare_strings.lengths:
        jr z,compare_strings.start
        scf
compare_strings.start:
        pop hl
        push af                 ; the answer if one starts with the other
compare_strings.next:
        ld a,b
        or c
        jr z,compare_strings.alike
        ld a,(de)
        cp (hl)
        inc de
        inc hl
        dec bc
        jr z,compare_strings.next
        pop hl
        ret
compare_strings.alike:
        pop af
        ret nz
        pace 1100
        ret

        org at.code
code:   pace 900
        call pop_value
        ld a,b
        or c
        jp z,push_a
        ld a,(de)
        jp push_a

        org at.len
len:    pace 400
        script
        db op.pop, op.push_bc+LAST

        org at.chr
chr:    pace 1400
        call pop_size
        jp nz,raise_out_of_range
        push af
        ld bc,1
        call reserve
        pop af
        ld (hl),a
        ex de,hl
        jp push_value

        org $1BD5
str:    pace 3200
        call spell_number
        res AFTER_SPACE,(iy+FLAGS-SYS) ; as if the digits had been printed
        script
        db op.to_workspace, op.push+LAST

; The text is copied and given a NEWLINE, then checked and run like any other expression.
        org at.val
val:    pace 1200
        ld hl,(CH_ADD)
        push hl
        call pop_value
        inc bc
        call to_workspace
        push de
        ex de,hl
        ld (CH_ADD),hl
        add hl,bc
        dec hl
        ld (hl),NEWLINE
        res RUNNING,(iy+FLAGS-SYS)
        call number_expression
        call expect_end
        set RUNNING,(iy+FLAGS-SYS)
        pop hl
        ld (CH_ADD),hl
        call expression
        pop hl
        ld (CH_ADD),hl
        ret

; Returns BC characters at DE: the key's own entry in the table, or none.
        org at.inkey
inkey:  call scan_keyboard
        ld b,h
        ld c,l
        call decode_key
        ex de,hl
        ld bc,0
        ret nc
        inc c
        ret
