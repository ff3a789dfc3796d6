; DIM. items.asm shows what an array holds.
;
; Its size is not known until every dimension has been read, so they wait on the machine stack, with their
; count on top. While checking, each is 1, and end_statement drops them all.

        org at.dim
dim:    call find_variable
        bit ONE_NUMBER,c
        jr nz,dim.bad
        set IS_ARRAY,c
        ld (STRLEN),bc          ; the name, for create_variable
        call nc,dim.delete      ; an array or string of that name goes first
        this_char
        cp OPEN
dim.bad:
        jp nz,raise_syntax
        ld de,0
        push de                 ; the count
        inc e                   ; DE = the bytes of elements so far
        bit NUMERIC,(iy+FLAGS-SYS)
        jr z,dim.dimension
        ld e,VALUE
dim.dimension:
        push de
        next_char               ; past the bracket or comma
        call whole_number
        pop de
        pop hl
        push bc
        inc l
        push hl
        ld a,b
        or c
        jp z,raise_subscript
        call de_times_bc
        this_char
        cp COMMA
        jr z,dim.dimension
        call expect_close
        call end_statement

        pop hl
        push hl
        inc hl                  ; a word for each dimension and one for the length, and a byte for the count
        add hl,hl
        inc hl
        add hl,de
        jp c,raise_no_memory
        ld b,h
        ld c,l
        push bc
        call create_variable
        pop bc
        dec bc                  ; the length leaves itself out
        dec bc
        call store_bc
        push hl
        call clear_bytes        ; zero bytes are both 0 and spaces
        pop hl
        pop bc
        ld (hl),c
        add hl,bc
        add hl,bc
dim.store:                      ; they come off the stack last first
        pop de
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        dec c
        jr nz,dim.store
        ret

dim.delete:
        call only_running
        jp delete_item
