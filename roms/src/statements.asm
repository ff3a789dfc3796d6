; From a keyword to the routine that carries it out.

; Does, or checks, the statement at CH_ADD.
        org at.statement
statement:
        pace 220
        this_char
        cp NEWLINE
        ret z
        ld c,a
        next_char
        ld a,c
        sub TOKEN_LPRINT
        jp c,raise_syntax
        ld hl,statements
        call table_entry
        ld a,h
        and $1F
        ld b,h
        ld h,a
        push hl                 ; each way out below returns to the statement's routine
        xor b
        rlca
        rlca
        rlca
        ld b,a
        ld c,0
        this_char
        dec b
        ret m
        jr z,end_statement
        djnz statement.number
        cp NEWLINE
        jr z,end_statement
        inc b
statement.number:
        djnz statement.pair
        call whole_number
        jr end_statement
statement.pair:
        djnz statement.name
        call two_numbers
        jr end_statement
statement.name:
        call string_expression

; Checking ends here, and so must the line. A line that is running is not checked again.
end_statement:
        bit RUNNING,(iy+FLAGS-SYS)
        ret nz
        call expect_end
        ld sp,(ERR_SP)
        ret

; The top three bits of an address say what to parse before going there.
OWN_SYNTAX      equ 0<<13
NOTHING         equ 1<<13
OPTIONAL_NUMBER equ 2<<13       ; in BC, or 0
WHOLE_NUMBER    equ 3<<13       ; in BC
TWO_NUMBERS     equ 4<<13       ; on the calculator stack
A_STRING        equ 5<<13       ; likewise

        org at.statements
statements:
        dw lprint  + OWN_SYNTAX
        dw llist   + OPTIONAL_NUMBER
        dw stop    + NOTHING
        dw slow    + NOTHING
        dw fast    + NOTHING
        dw new     + NOTHING
        dw scroll  + NOTHING
        dw cont    + NOTHING
        dw dim     + OWN_SYNTAX
        dw rem     + OWN_SYNTAX
        dw for     + OWN_SYNTAX
        dw goto    + WHOLE_NUMBER
        dw gosub   + WHOLE_NUMBER
        dw input   + OWN_SYNTAX
        dw load    + A_STRING
        dw list    + OPTIONAL_NUMBER
        dw let     + OWN_SYNTAX
        dw pause   + WHOLE_NUMBER
        dw next    + OWN_SYNTAX
        dw poke    + TWO_NUMBERS
        dw print   + OWN_SYNTAX
        dw plot    + TWO_NUMBERS
        dw run     + OPTIONAL_NUMBER
        dw save    + A_STRING
        dw rand    + OPTIONAL_NUMBER
        dw if_then + OWN_SYNTAX
        dw cls     + NOTHING
        dw unplot  + TWO_NUMBERS
        dw clear   + NOTHING
        dw return  + NOTHING
        dw copy    + NOTHING

; HL = word A of the table at HL. Keeps BC and DE.
        org at.table_entry
table_entry:
        add a,a
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret
