; Finding a variable, and an element of an array.

; Parses a name and sets NUMERIC. Returns DE = its text, B = its length less one, and C = its key: the
; first byte of such a variable, less bit 7. (So a FOR counter matches a number, and an array of
; characters a string.) If running, sets carry when there is none, or HL = the last byte of its name.
        org at.find_variable
find_variable:
        this_char
        call is_letter
        jp nc,raise_syntax
        push hl
        and $1F
        ld c,a
        ld b,0
        set NUMERIC,(iy+FLAGS-SYS)
        next_char
        cp OPEN
        jr z,find_variable.search
        set 6,c
        cp DOLLAR
        jr z,find_variable.string
        set 5,c
find_variable.more:
        call is_letter_or_digit
        jr nc,find_variable.search
        res 6,c
        inc b
        next_char
        jr find_variable.more
find_variable.string:
        res NUMERIC,(iy+FLAGS-SYS)
        next_char

find_variable.search:
        pop de
        or a
        call only_running
        ld hl,(VARS)
find_variable.next:
        ld a,(hl)
        and $7F
        scf
        ret z
        cp c
        jr nz,find_variable.skip
        ld a,b
        or a
        ret z
        push hl
        push de
        push bc
find_variable.letter:
        inc hl
        call next_in_name
        xor (hl)
        jr nz,find_variable.differs
        djnz find_variable.letter
find_variable.differs:          ; a match differs only in the end mark, on the last letter
        xor $80
        dec b
        or b
        pop bc
        pop de
        jr z,find_variable.long
        pop hl
find_variable.skip:
        push de
        push bc
        call next_item
        ex de,hl
        pop bc
        pop de
        jr find_variable.next
find_variable.long:
        inc sp
        inc sp
        ret

; A = the next character of the name at DE.
next_in_name:
        inc de
        ld a,(de)
        or a
        jr z,next_in_name
        ret

; After find_variable: parses any subscripts, and returns the value as BC bytes at DE.
        org at.variable_data
variable_data:
        bit 5,c
        jr nz,variable_data.number
        bit RUNNING,(iy+FLAGS-SYS)
        jr z,variable_data.check
        bit 7,(hl)
        inc hl
        jr nz,variable_data.array
        ld c,(hl)
        inc hl
        ld b,(hl)
        jr variable_data.follows

variable_data.check:
        ld b,ANY_DIMENSIONS
        bit 6,c
        ret nz                  ; `slices` checks the subscripts of a string
variable_data.check_next:
        next_char
        call number_expression
        cp COMMA
        jr z,variable_data.check_next
        jp expect_close

variable_data.array:
        pace 550
        inc hl
        inc hl
        ld b,(hl)
        ld de,0                 ; the index of the element
        bit 6,c
        jr z,variable_data.subscript
        dec b                   ; the last dimension is the length of each string
        jr z,variable_data.text
        push hl
        this_char
        pop hl
        cp OPEN
        jr nz,raise_subscript
variable_data.subscript:
        push bc
        push hl
        push de
        next_char
        call whole_number
        pop de
        pop hl
        push af
        dec bc
        push bc
        call times_dimension
        ex (sp),hl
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

variable_data.element:
        bit 6,c
        jr nz,variable_data.row
        call variable_data.close
        ld b,5
variable_data.scale:
        add hl,de
        djnz variable_data.scale
variable_data.number:
        ld bc,5
variable_data.follows:
        inc hl
        ex de,hl
        ret

variable_data.text:
        call times_dimension
        add hl,de
        jr variable_data.follows

variable_data.row:
        call variable_data.text
        res NUMERIC,(iy+FLAGS-SYS)
        this_char
        cp COMMA
        jp z,slice
variable_data.close:
        cp CLOSE
        jr nz,raise_subscript
        push hl
        next_char
        pop hl
        ret

; Steps HL over the next dimension, which it returns in BC, and multiplies DE by it.
        org at.times_dimension
times_dimension:
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)

; Report 4 on overflow, which only DIM can cause. Keeps BC and HL.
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
