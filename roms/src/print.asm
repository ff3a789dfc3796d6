; PRINT and LPRINT: items, with ; or , between them. The row ends unless one of those comes last.

ZONE equ COLUMNS/2              ; where a comma goes

        org at.print
lprint: set TO_PRINTER,(iy+FLAGS-SYS)
        fixed $0ACF             ;; PRINT the items at CH_ADD, up to a NEWLINE
print:  this_char
        cp NEWLINE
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
print_newline:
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

; At least one space, then on to the middle of the row or to the next row.
next_zone:
        call only_running
        xor a
        emit
        call print_column
        ld c,ZONE
        cp ZONE+1
        jr c,next_zone.move
        ld c,COLUMNS            ; the printer waits for more before it feeds
        bit TO_PRINTER,(iy+FLAGS-SYS)
        jr z,print_newline
next_zone.move:
        jp set_column

; A = the item's first character.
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
        pace PACE.at
        next_char
        call two_numbers
        call only_running
        call pop_pair
        ld c,b
        ld b,a
        jp print_at
print_item.tab:
        pace PACE.tab
        next_char
        call number_expression
        call only_running
        call pop_size
        jp nz,raise_out_of_range
        and COLUMNS-1
        jp tab_to
