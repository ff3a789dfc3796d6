; FOR and NEXT. A counter is a variable that holds its value, limit and step, then the line to loop to.

        org at.for
for:    call find_counter
        call target.found
        ld a,EQUALS
        call expect
        call number_expression
        ld a,TOKEN_TO
        call expect
        call number_expression
        cp TOKEN_STEP
        jr z,for.step
        call end_statement
        call one
        jr for.make
for.step:
        next_char
        call number_expression
        call end_statement

for.make:
        pace 8300
        call number_destination
        ex de,hl
        dec hl
        ld bc,12
        bit 7,(hl)
        call z,open_gap         ; a plain number grows into a counter
        set 7,(hl)
        push hl
        inc hl
        ex de,hl
        ld c,15
        call pop_bytes
        ld hl,(PPC)
        inc hl
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        pop hl
        ld a,(hl)
        and $3F
        push af
        call past_limit
        pop bc                  ; B = the letter
        ret nc

; The loop runs no times: go on after its NEXT, or end the program if there is none.
for.skip:
        ld hl,(NXTLIN)
        call line_number_at
        ret nc
        push bc
        call next_item
        ld (NXTLIN),de
        ld bc,3
        add hl,bc
        pop bc
        call char_after_hl
        cp TOKEN_NEXT
        jr nz,for.skip
        next_char
        cp b
        jr nz,for.skip
        ret

        org at.next
next:   pace 4750
        call find_counter
        push af
        push hl
        call end_statement
        pop hl
        pop af
        jp c,raise_no_variable
        bit 7,(hl)
        jr z,next.no_for
        push hl
        inc hl
        push hl
        call push_from
        pop hl
        push hl
        ld bc,10
        add hl,bc
        call push_from
        call plus
        pop de
        call pop_number_to
        pop hl
        push hl
        call past_limit
        pop hl
        ret c
        ld bc,16
        add hl,bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        jp goto
next.no_for:
        raise NO_FOR

; As find_variable, for a name of one letter.
        org at.find_counter
find_counter:
        call find_variable
        bit 6,c
        jr z,find_counter.bad
        bit 5,c
        ret nz
find_counter.bad:
        raise BAD_SYNTAX

; Sets carry if the counter at HL has passed its limit.
        org at.past_limit
past_limit:
        inc hl
        push hl
        call push_from
        pop hl
        ld bc,5
        add hl,bc
        push hl
        call push_from
        pop hl
        ld bc,6
        add hl,bc
        bit 7,(hl)              ; the step's sign
        call nz,swap
        script
        db op.minus, op.drop+THEN_CODE
        ret z
        ccf
        ret
