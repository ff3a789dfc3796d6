; Expressions. Values go on the calculator stack. An operator waits on the machine stack until one that
; binds no tighter comes along: B = its priority, C = its operation and types.

TAKES_NUMBER equ $40            ; as NUMERIC in FLAGS
GIVES_NUMBER equ $80
ON_NUMBERS   equ TAKES_NUMBER+GIVES_NUMBER

; Parses the expression at CH_ADD and, if running, pushes its value. Sets NUMERIC to its type.
; Returns A = the character after it.
        org $0F55
expression:
        ld b,0                  ; under all the operators
        push bc
        this_char
        jr expression.term
expression.wait:
        push bc
        next_char

expression.term:
        ld bc,$90*256+op.negate+ON_NUMBERS
        cp MINUS
        jr z,expression.wait
        cp OPEN
        jr z,expression.bracket
        sub TOKEN_CODE
        cp op.not+1
        jr nc,expression.operand
        ld b,$F0
        cp op.not
        jr nz,expression.function
        ld b,$40
expression.function:
        cp op.len+1
        jr c,expression.result
        or TAKES_NUMBER
expression.result:
        ld c,a
        sub op.str+TAKES_NUMBER
        cp 2                    ; STR$ and CHR$
        jr c,expression.wait
        set 7,c
        jr expression.wait

expression.bracket:
        ld bc,0
        bit RUNNING,(iy+FLAGS-SYS)
        call z,check_room       ; brackets may nest without end
        next_char
        call expression
        call expect_close
        bit NUMERIC,(iy+FLAGS-SYS)
        jr nz,expression.operator
        bit RUNNING,(iy+FLAGS-SYS)
        call nz,pop_value
        jr expression.string
expression.operand:
        call operand
        bit NUMERIC,(iy+FLAGS-SYS)
        jr nz,expression.operator
expression.string:
        call slices
        bit RUNNING,(iy+FLAGS-SYS)
        call nz,push_value

; E = the place of the next character in `operators`, and D = its entry there.
expression.operator:
        this_char
        sub TOKEN_POWER
        cp 6
        jr c,expression.look_up
        add a,TOKEN_POWER-GREATER_THAN
        cp 7
        jr c,expression.sign
        ld a,7
expression.sign:
        add a,6
expression.look_up:
        ld e,a
        ld d,0
        ld hl,operators
        add hl,de
        ld d,(hl)

        pop bc
        ld a,b
        or $0F
        cp d
        jr c,expression.binary
        inc b
        dec b
        jp z,$0018              ; all done: return as this_char

        ld hl,FLAGS
        ld a,c
        xor (hl)
        and TAKES_NUMBER
        jr nz,expression.mismatch
        ld a,c
        rra
        xor (hl)
        and 1<<NUMERIC
        xor (hl)
        ld (hl),a               ; the type of the result
        rla
        ld a,c
        call c,perform
        jr expression.operator

expression.binary:
        push bc
        ld b,d
        ld a,e
        add a,op.power+ON_NUMBERS
        ld c,a
        bit NUMERIC,(iy+FLAGS-SYS)
        jp nz,expression.wait

; After a string there can only be a comparison, AND or +.
        res 6,c
        ld a,d
        and $0F
        jp nz,expression.wait
        ld a,e
        ld c,op.and+TAKES_NUMBER
        cp op.and-op.power
        jp z,expression.wait
        ld c,op.join
        cp op.plus-op.power
        jp z,expression.wait
expression.mismatch:
        raise BAD_SYNTAX

; A priority in the high half and, for a comparison, the outcomes that make it true.
IF_LESS    equ 1
IF_EQUAL   equ 2
IF_GREATER equ 4
REVERSED   equ 8                ; a subtraction's rounding depends on its order
        org at.operators
operators:
        db $A0                                  ; **
        db $20                                  ; OR
        db $30                                  ; AND
        db $50+IF_LESS+IF_EQUAL                 ; <=
        db $50+IF_LESS+IF_EQUAL+REVERSED        ; >=
        db $50+IF_LESS+IF_GREATER               ; <>
        db $50+IF_GREATER                       ; >
        db $50+IF_GREATER+REVERSED              ; <
        db $50+IF_EQUAL                         ; =
        db $60, $60                             ; + -
        db $80, $80                             ; * /
        db 0                                    ; anything else ends the expression

; A literal, a variable, or a function with no argument. Sets NUMERIC. A number is pushed; a string is
; returned as BC characters at DE, ready for slicing.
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
        cp POINT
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
        cp TOKEN_INKEY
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

operand.quoted:
        ld d,h
        ld e,l
        inc de
        ld bc,-1
operand.character:
        inc hl
        inc bc
        ld (CH_ADD),hl
        ex (sp),hl              ; pace
        ex (sp),hl
        ld a,(hl)
        cp QUOTE
        jp z,char_after_hl
        cp NEWLINE
        jr nz,operand.character
        jr operand.bad
