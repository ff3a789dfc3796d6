; FOR and NEXT. There is no stack of loops: all that NEXT needs is in the counter, a variable that holds
; its value, limit and step, then the number of the line to loop to.

        org at.for
for:    call find_counter
        call target.found
        ld a,EQUALS
        call expect_then_number
        ld a,TOKEN_TO
        call expect_then_number
        cp TOKEN_STEP
        jr z,for.step
        call end_statement
        call one
        jr for.make
for.step:
        call expect_then_number
        call end_statement

for.make:
        pace PACE.for
        call number_destination
        ex de,hl
        dec hl                  ; the name
        ld bc,COUNTER_SIZE-1-VALUE
        bit IS_COUNTER,(hl)
        call z,open_gap         ; a plain number grows into a counter
        set IS_COUNTER,(hl)
        push hl
        inc hl
        ex de,hl
        ld c,3*VALUE            ; the three lie on the calculator stack in the order needed
        call pop_bytes
        ld hl,(PPC)
        inc hl
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        pop hl
        ld a,(hl)
        and SHAPE               ; ONE_NUMBER turns the five bits back into the letter's code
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
        ld bc,LINE_HEADER-1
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
next:   pace PACE.next
        call find_counter
        push af
        push hl
        call end_statement
        pop hl
        pop af
        jp c,raise_no_variable
        bit IS_COUNTER,(hl)
        jr z,next.no_for
        push hl
        inc hl
        push hl
        call push_from          ; the value
        pop hl
        push hl
        ld bc,2*VALUE
        add hl,bc
        call push_from          ; the step
        call plus
        pop de
        call pop_number_to
        pop hl
        push hl
        call past_limit
        pop hl
        ret c
        ld bc,1+3*VALUE
        add hl,bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        jp goto
next.no_for:
        raise NO_FOR

; As find_variable, for a number with a name of one letter.
        org at.find_counter
find_counter:
        call find_variable
        bit SHORT_NAME,c
        jr z,find_counter.bad
        bit ONE_NUMBER,c
        ret nz
find_counter.bad:
        raise BAD_SYNTAX

; Sets carry if the counter at HL has passed its limit.
        org at.past_limit
past_limit:
        inc hl
        push hl
        call push_from          ; the value
        pop hl
        ld bc,VALUE
        add hl,bc
        push hl
        call push_from          ; the limit
        pop hl
        ld bc,VALUE+1
        add hl,bc
        bit SIGN,(hl)           ; of the step
        call nz,swap
        script
        db op.minus, op.drop+FINAL
        ret z
        ccf                     ; passed if positive
        ret
