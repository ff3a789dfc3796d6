; PRINT and LPRINT.

        org at.print
lprint: set TO_PRINTER,(iy+FLAGS-SYS)
print:  cp NEWLINE
        jr z,print.end_row
print.next:
        cp SEMICOLON
        jr z,print.separated
        cp COMMA
        jr z,print.comma
        call print_item
        this_char
        cp SEMICOLON
        jr z,print.next
        cp COMMA
        jr z,print.next
print.end_row:
        call end_statement
        ld a,NEWLINE
        emit
        ret
print.comma:
        call next_zone
print.separated:
        next_char
        cp NEWLINE
        jr nz,print.next
        ret

; At least one space, then on to column 16 or the next row.
next_zone:
        call only_running
        xor a
        emit
        call print_column
        ld c,16
        cp 17
        jp c,set_column
        ld c,32                 ; the printer waits for more before it feeds
        bit TO_PRINTER,(iy+FLAGS-SYS)
        jp nz,set_column
        ld a,NEWLINE
        emit
        ret

        org at.print_item
print_item:
        cp TOKEN_AT
        jr z,print_item.at
        cp TOKEN_TAB
        jr z,print_item.tab
        call expression
        call only_running
        bit NUMERIC,(iy+FLAGS-SYS)
        jp nz,print_number
        call pop_value
        jp print_string
print_item.at:
        pace 800
        next_char
        call two_numbers
        call only_running
        call pop_pair
        ld c,b
        ld b,a
        jp print_at
print_item.tab:
        pace 300
        next_char
        call number_expression
        call only_running
        call pop_size
        jp nz,raise_out_of_range
        and 31
        jp tab_to

; Pops B, then C. Their signs are ignored. A = C.
        org $0BF5
pop_pair:
        call pop_size
        push af
        call pop_size
        pop bc
        ld c,a
        ret
