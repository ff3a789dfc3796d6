; From a variable to its value, by way of any subscripts.
;
; Elements are stored with the last subscript changing fastest. So the index of A(i,j,k) is found as a number
; is read from its digits: multiply by the next dimension, add the next subscript less one. In an array of
; characters the last dimension is the length of each string, and a subscript for it is a slice.

; After find_variable: parses any subscripts, and returns the value as BC bytes at DE.
        org at.variable_data
variable_data:
        bit ONE_NUMBER,c
        jr nz,variable_data.number
        bit RUNNING,(iy+FLAGS-SYS)
        jr z,variable_data.check
        bit IS_ARRAY,(hl)
        inc hl
        jr nz,variable_data.array
        ld c,(hl)               ; a string's length
        inc hl
        ld b,(hl)
        jr variable_data.follows

; While checking there is no variable to look at, so any count of subscripts will do.
variable_data.check:
        ld b,ANY_DIMENSIONS
        bit HOLDS_TEXT,c
        ret nz                  ; `slices` checks those of a string
variable_data.check_next:
        next_char
        call number_expression
        cp COMMA
        jr z,variable_data.check_next
        jp expect_close

variable_data.array:
        pace PACE.array
        inc hl
        inc hl
        ld b,(hl)               ; the count of dimensions
        ld de,0                 ; the index so far
        bit HOLDS_TEXT,c
        jr z,variable_data.subscript
        dec b
        jr z,variable_data.text ; just one string
        push hl
        this_char
        pop hl
        cp OPEN
        jr nz,raise_subscript
variable_data.subscript:
        push bc
        push hl
        push de
        next_char               ; past the bracket or comma
        call whole_number
        pop de
        pop hl
        push af                 ; the character after it
        dec bc                  ; 0 becomes too large
        push bc
        call times_dimension
        ex (sp),hl              ; HL = the subscript, BC = the dimension
        or a
        sbc hl,bc
        jr nc,raise_subscript
        add hl,bc
        add hl,de
        ex de,hl
        pop hl
        pop af
        pop bc
        dec b
        jr z,variable_data.element
        cp COMMA
        jr z,variable_data.subscript
raise_subscript:
        raise BAD_SUBSCRIPT

; HL is on the last dimension used, and DE is the index.
variable_data.element:
        bit HOLDS_TEXT,c
        jr nz,variable_data.row
        call variable_data.close
        ld b,VALUE
variable_data.scale:
        add hl,de
        djnz variable_data.scale
variable_data.number:
        ld bc,VALUE
variable_data.follows:          ; the value starts after HL
        inc hl
        ex de,hl
        ret

variable_data.text:
        call times_dimension
        add hl,de
        jr variable_data.follows

variable_data.row:
        call variable_data.text
        res NUMERIC,(iy+FLAGS-SYS) ; the subscripts set it
        this_char
        cp COMMA
        jp z,slice              ; A$(2,3 TO 4) is A$(2)(3 TO 4)
variable_data.close:
        cp CLOSE
        jr nz,raise_subscript
        push hl
        next_char
        pop hl
        ret

; Steps HL on to the next dimension, which it returns in BC, and multiplies DE by it.
        org at.times_dimension
times_dimension:
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)

; Shift and add, from the top bit of DE. Report 4 on overflow, which only DIM can cause. Keeps BC and HL.
de_times_bc:
        push hl
        ld hl,0
        ld a,16
de_times_bc.bit:
        add hl,hl
        jr c,de_times_bc.overflow
        ex de,hl
        add hl,hl
        ex de,hl
        jr nc,de_times_bc.next
        add hl,bc
de_times_bc.overflow:
        jp c,raise_no_memory
de_times_bc.next:
        dec a
        jr nz,de_times_bc.bit
        ex de,hl
        pop hl
        ret

        org $1309               ;; HL = HL * DE, which must fit. Keeps BC and DE
hl_times_de:
        push bc
        push de
        ld b,h
        ld c,l
        call de_times_bc
        ex de,hl
        pop de
        pop bc
        ret
