; What NEWLINE does with the edit line: check it, then store it, run it or hand it to INPUT.
; Like the editor, `enter` is at the top level, so an error in a call comes back to it.

LINE_LIMIT equ 10000

        org at.enter
enter:  call check_line
        bit NO_ERROR,(iy+ERR_NR-SYS)
        jr z,enter.refused
        bit INPUTTING,(iy+FLAGX-SYS)
        jr nz,enter.input
        ld (iy+DF_SZ-SYS),LOWER_ROWS
        call read_line_number
        jr nz,enter.numbered
        this_char
        cp NEWLINE
        jp z,fresh_line         ; an empty line just lists

        call cls
        ld hl,DIRECT
        ld (PPC),hl
        ld hl,(D_FILE)
        ld (NXTLIN),hl          ; no line follows
        jp run_statement

enter.numbered:
        call store_line
        call restore_mode
        bit NO_ERROR,(iy+ERR_NR-SYS)
        jp nz,fresh_line
enter.refused:                  ; CH_ADD is where the S marker goes
        call strip_hidden_numbers
        bit INPUTTING,(iy+FLAGX-SYS)
        jp nz,redraw
        jp relist

enter.input:
        call take_input
        jp after_statement

; Parses the line without running it, which also puts the hidden value after each number.
        org at.check_line
check_line:
        bit INPUTTING,(iy+FLAGX-SYS)
        jr nz,check_line.input
        ld a,(RAMTOP+1)
        cp high FULL_SCREEN_RAM
        call c,cls              ; the screen is about to go anyway, and its memory may be needed
        call read_line_number
        jp statement
check_line.input:
        call start_of_edit_line
        cp TOKEN_STOP           ; the way out of an INPUT
        ret z
        call matching_expression
        jp expect_end

; Points CH_ADD at the edit line. A = its first character.
        org at.start_of_edit_line
start_of_edit_line:
        ld hl,(E_LINE)
        jp char_from_hl

; BC = the edit line's number, with Z if it has none. CH_ADD is left after it.
        org at.read_line_number
read_line_number:
        call start_of_edit_line
        call read_digits
        call pop_bc
        ld hl,-LINE_LIMIT
        jr c,read_line_number.bad
        add hl,bc
read_line_number.bad:
        jp c,raise_syntax
        ld a,b
        or c
        ret

; Makes the text from CH_ADD on into line BC; with no text, just deletes that line.
        org at.store_line
store_line:
        ld (E_PPC),bc
        call fast_for_now       ; the display file is about to move
        call find_line.bc
        push hl
        call z,delete_item
        this_char
        pop de
        cp NEWLINE
        ret z
        push de
        ex de,hl
        ld hl,(STKBOT)
        call span               ; the text, with its NEWLINE
        pop hl
        push bc
        inc bc                  ; and the header
        inc bc
        inc bc
        inc bc
        dec hl                  ; so that D_FILE moves when this is the last line
        set RUNNING,(iy+FLAGS-SYS) ; for its larger headroom: deleting a line takes room too
        call open_gap
        pop bc
        ld de,(E_PPC)
        inc hl
        ld (hl),d
        inc hl
        ld (hl),e
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ld hl,(CH_ADD)
        ldir
        ret
