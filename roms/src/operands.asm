; The values in an expression: a number, a quoted string, a variable, or a function with no argument.

; Parses one and sets NUMERIC. A number is pushed. A string is returned as BC characters at DE, ready for
; slicing; it is never copied, so it may lie in the program, a variable or the ROM.
        org at.operand
operand:
        this_char
        call is_letter
        jr c,operand.variable
        res NUMERIC,(iy+FLAGS-SYS)
        cp QUOTE
        jr z,operand.quoted
        cp TOKEN_INKEY
        jr z,operand.keyword
        set NUMERIC,(iy+FLAGS-SYS)
        cp TOKEN_RND
        jr z,operand.keyword
        cp TOKEN_PI
        jr z,operand.keyword
        cp POINT                ; the digits lie between the point and the letters
        jr c,operand.bad
        cp LETTER_A
        jp c,number_literal
operand.bad:
        raise BAD_SYNTAX

operand.keyword:
        ld c,a
        next_char
        call only_running
        ld a,c
        cp TOKEN_INKEY          ; RND comes before it, and PI after
        jp z,inkey
        jp c,rnd
        jp pi

operand.variable:
        call find_variable
        jr c,raise_no_variable
        call variable_data
        bit NUMERIC,(iy+FLAGS-SYS)
        ret z
        ex de,hl
        bit RUNNING,(iy+FLAGS-SYS)
        jp nz,push_from
        this_char
        cp OPEN
        ret nz
        next_char               ; a subscript too many: the marker goes after it
        call number_expression
        jr operand.bad
raise_no_variable:
        raise NO_VARIABLE

; HL is at the opening quote.
operand.quoted:
        ld d,h
        ld e,l
        inc de
        ld bc,-1
operand.character:
        inc hl
        inc bc
        ld (CH_ADD),hl
        ex (sp),hl              ; spends 38 T a character, which is too little for `pace`
        ex (sp),hl
        ld a,(hl)
        cp QUOTE
        jp z,char_after_hl
        cp NEWLINE
        jr nz,operand.character
        jr operand.bad
