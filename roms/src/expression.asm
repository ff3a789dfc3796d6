; Expressions, by operator precedence.
;
; Values go on the calculator stack as they are met. An operator waits on the machine stack until one that
; binds no tighter comes along, and is then done. So 2+3*4-5 pushes 2, 3 and 4 while + and * wait, and the
; minus sets off * and then +. A function is an operator with no left side that binds very tightly.
;
; What waits is BC: B has the priority in its high half, and C is the literal, with two bits for types.

TAKES_NUMBER equ 1<<NUMERIC     ; its right side
GIVES_BIT    equ 7
GIVES_NUMBER equ 1<<GIVES_BIT
ON_NUMBERS   equ TAKES_NUMBER+GIVES_NUMBER

BINDS.function equ $F0
BINDS.power    equ $A0
BINDS.negate   equ $90
BINDS.product  equ $80
BINDS.sum      equ $60
BINDS.relation equ $50
BINDS.not      equ $40
BINDS.and      equ $30
BINDS.or       equ $20
BINDS.nothing  equ 0
LOW_HALF       equ $0F

; While checking it pushes nothing. Sets NUMERIC to the type, and returns A = the character after it.
        org $0F55               ;; Push the value of the expression at CH_ADD
expression:
        ld b,BINDS.nothing      ; under all the operators
        push bc
        this_char
        jr expression.term
expression.wait:
        push bc
        next_char

; A value must come next, but minus signs and functions may stand before it.
expression.term:
        ld bc,BINDS.negate*256+op.negate+ON_NUMBERS
        cp MINUS
        jr z,expression.wait
        cp OPEN
        jr z,expression.bracket
        sub TOKEN_CODE
        cp op.not-op.code+1
        jr nc,expression.operand
        add a,op.code
        ld b,BINDS.function
        cp op.not
        jr nz,expression.function
        ld b,BINDS.not
expression.function:
        cp op.len+1             ; CODE, VAL and LEN take a string
        jr c,expression.result
        or TAKES_NUMBER
expression.result:
        ld c,a
        sub op.str+TAKES_NUMBER
        cp 2                    ; STR$ and CHR$ give one
        jr c,expression.wait
        set GIVES_BIT,c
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
        call nz,pop_value       ; a string in brackets can be sliced too
        jr expression.string
expression.operand:
        call operand
        bit NUMERIC,(iy+FLAGS-SYS)
        jr nz,expression.operator
expression.string:
        call slices
        bit RUNNING,(iy+FLAGS-SYS)
        call nz,push_value

; After a value. D = the next character's entry in `operators`.
expression.operator:
        this_char
        sub TOKEN_POWER
        cp OPERATOR_TOKENS
        jr c,expression.look_up
        add a,TOKEN_POWER-GREATER_THAN
        cp OPERATOR_SIGNS
        jr c,expression.sign
        ld a,OPERATOR_SIGNS     ; the last entry
expression.sign:
        add a,OPERATOR_TOKENS
expression.look_up:
        ld e,a
        ld d,0
        ld hl,operators
        add hl,de
        ld d,(hl)

        pop bc
        ld a,b
        or LOW_HALF             ; so that only the priorities are compared
        cp d
        jr c,expression.binary
        inc b
        dec b
        jp z,restart_18         ; nothing is waiting: return as this_char

; Do the one that waited, then look at the same character again.
        ld hl,FLAGS
        ld a,c
        xor (hl)
        and TAKES_NUMBER
        jr nz,expression.mismatch
        ld a,c
        rra                     ; GIVES_NUMBER into the place of NUMERIC
        xor (hl)                ; takes that one bit from A, and the others from FLAGS
        and 1<<NUMERIC
        xor (hl)
        ld (hl),a
        rla                     ; RUNNING
        ld a,c
        ld b,c                  ; as `compare` needs
        call c,perform.listed
        jr expression.operator

; The new operator binds tighter, so both wait.
expression.binary:
        push bc
        ld b,d
        ld a,d
        and LOW_HALF
        or ON_NUMBERS
        ld c,a
        bit NUMERIC,(iy+FLAGS-SYS)
        jr nz,expression.both_wait

; After a string there can only be AND, a comparison or +.
        add a,FOR_STRINGS-ON_NUMBERS
        cp op.string_and
        jr c,expression.mismatch
        ld c,op.string_and+TAKES_NUMBER
        jr z,expression.both_wait
        ld c,a
        cp op.join
        jr z,expression.both_wait
        set GIVES_BIT,c
expression.both_wait:
        jp expression.wait
expression.mismatch:
        raise BAD_SYNTAX

; Each has a priority in the high half and a literal in the low. They are in the order of their codes: the
; tokens from TOKEN_POWER, then the signs from GREATER_THAN.
OPERATOR_TOKENS equ 6
OPERATOR_SIGNS  equ 7
        org at.operators
operators:
        db BINDS.power    + op.power            ; **
        db BINDS.or       + op.or               ; OR
        db BINDS.and      + op.and              ; AND
        db BINDS.relation + op.at_most          ; <=
        db BINDS.relation + op.at_least         ; >=
        db BINDS.relation + op.unequal          ; <>
        db BINDS.relation + op.greater          ; >
        db BINDS.relation + op.less             ; <
        db BINDS.relation + op.equal            ; =
        db BINDS.sum      + op.plus             ; +
        db BINDS.sum      + op.minus            ; -
        db BINDS.product  + op.times            ; *
        db BINDS.product  + op.divide           ; /
        db BINDS.nothing                        ; anything else ends the expression
