; DIM. An array holds its size, the count of dimensions, each dimension, then the elements.

        org at.dim
dim:    call find_variable
        bit 5,c
        jr nz,dim.bad
        set 7,c
        ld (STRLEN),bc
        call nc,dim.delete
        this_char
        cp OPEN
dim.bad:
        jp nz,raise_syntax
        ld (iy+BERG-SYS),0
        ld de,1                 ; the bytes of elements so far
        bit NUMERIC,(iy+FLAGS-SYS)
        jr z,dim.dimension
        ld e,5
dim.dimension:
        push de
        next_char
        call whole_number
        pop de
        push bc
        inc (iy+BERG-SYS)
        ld a,b
        or c
        jp z,raise_subscript
        call de_times_bc
        this_char
        cp COMMA
        jr z,dim.dimension
        call expect_close
        call end_statement

        ld l,(iy+BERG-SYS)
        ld h,0
        inc hl
        add hl,hl
        inc hl
        add hl,de
        jp c,raise_no_memory
        ld b,h
        ld c,l
        push bc
        push de
        call create_variable
        ex de,hl
        pop de
        pop bc
        dec bc
        dec bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ld c,(iy+BERG-SYS)
        ld (hl),c
        ld b,0
        add hl,bc
        add hl,bc
        push bc
        push hl
        inc hl
        ld b,d
        ld c,e
        call clear_bytes
        pop hl
        pop bc
dim.store:                      ; last first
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
