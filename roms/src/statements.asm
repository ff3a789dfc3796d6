; From a keyword to the routine that carries it out.
;
; Most statements take their arguments in one of a few ways, so those are parsed here. The ROM's addresses
; need only 13 bits, and the top three bits of each entry in the table say which way.

ADDRESS_BITS    equ 13
OWN_SYNTAX      equ 0<<ADDRESS_BITS     ; the routine parses them, starting with A = the first character
NOTHING         equ 1<<ADDRESS_BITS
OPTIONAL_NUMBER equ 2<<ADDRESS_BITS     ; in BC, or 0
WHOLE_NUMBER    equ 3<<ADDRESS_BITS     ; in BC
TWO_NUMBERS     equ 4<<ADDRESS_BITS     ; on the calculator stack
A_STRING        equ 5<<ADDRESS_BITS     ; likewise

; While RUNNING is clear, it only checks it.
        org $0CC1               ;; Run the statement at CH_ADD
statement:
        pace PACE.statement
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
        and high (ROM_END-1)
        ld b,h
        ld h,a
        push hl                 ; each way out below returns to the statement's routine
        xor b                   ; the three bits that were cut off
        rlca
        rlca
        rlca
        ld b,a
        ld c,0

; B counts down through the ways. It is zero in the one that is taken, so BC is 0 for a missing number.
        this_char
        dec b
        ret m                   ; OWN_SYNTAX
        jr z,end_statement      ; NOTHING
        djnz statement.number
        cp NEWLINE              ; OPTIONAL_NUMBER
        jr z,end_statement
        inc b                   ; it is there, so go the next way
statement.number:
        djnz statement.pair
        call whole_number       ; WHOLE_NUMBER
        jr end_statement
statement.pair:
        djnz statement.name
        call two_numbers        ; TWO_NUMBERS
        jr end_statement
statement.name:
        call string_expression  ; A_STRING

; Every statement comes here between parsing and acting. While running, it just returns. While checking, the
; line must end here, and it leaves the statement altogether.
end_statement:
        bit RUNNING,(iy+FLAGS-SYS)
        ret nz
        call expect_end
        ld sp,(ERR_SP)
        ret

; By token, from TOKEN_LPRINT.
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
        adc a,h                 ; L + H + carry, less L: adds the carry to H with no branch
        sub l
        ld h,a
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret
