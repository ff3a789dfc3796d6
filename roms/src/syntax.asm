; Reading a line of BASIC. The same code checks a line as it is typed and runs it later: while RUNNING
; is clear it parses everything and computes nothing. A fault is report C, which the editor shows as a marker.

        org $0018               ;; RST 18: A = the character at CH_ADD, skipping spaces. HL = CH_ADD
restart_18:
        ld hl,(CH_ADD)
        jp char_from_hl

        org $0020               ;; RST 20: the same for the next character
restart_20:
        ld hl,(CH_ADD)
        jp char_after_hl

; Points CH_ADD at the first character after HL, or from HL, that is not a space. A = that character.
        org at.char_after_hl
char_after_hl:
        inc hl
char_from_hl:
        ld a,(hl)
        or a
        jr z,char_after_hl
        ld (CH_ADD),hl
        ret

; For programs that add their own commands to BASIC. These skip no spaces.
        org $0049               ;; Step CH_ADD on by one. A = the character there
step_ch_add:
        ld hl,(CH_ADD)
        fixed $004C             ;; CH_ADD = HL + 1. A = the character there
        inc hl
        fixed $004D             ;; CH_ADD = HL. A = the character there
        ld (CH_ADD),hl
        ld a,(hl)
        ret

; While only checking, returns from the caller. Changes no register, nor carry.
        org at.only_running
only_running:
        bit RUNNING,(iy+FLAGS-SYS)
        ret nz
        inc sp                  ; a POP would need a register
        inc sp
        ret

; These set carry for yes, and keep A.
        org at.is_letter
is_letter:
        cp LETTER_A
        jr is_letter_or_digit.range
is_letter_or_digit:
        cp DIGIT_0
is_letter_or_digit.range:
        ccf
        ret nc
        cp LETTER+'Z'+1
        ret

; For a digit, sets carry and gives its value. Keeps any other character.
        org at.digit_value
digit_value:
        sub DIGIT_0
        cp 10
        ret c
        add a,DIGIT_0
        or a
        ret

; Returns A = the character after it.
        org $0D92               ;; As 0F55, with report C unless it is a number
number_expression:
        call expression
        bit NUMERIC,(iy+FLAGS-SYS)
        ret nz
raise_syntax:
        raise BAD_SYNTAX

; An expression of the type that the assignment under way needs.
matching_expression:
        bit NUMERIC,(iy+FLAGX-SYS)
        jr nz,number_expression
string_expression:
        call expression
        bit NUMERIC,(iy+FLAGS-SYS)
        ret z
        jr raise_syntax

two_numbers:
        call number_expression
        ld a,COMMA
expect_then_number:
        call expect
        jr number_expression

; Steps past the character in A, which must come next. A = the one after it. Keeps BC and DE.
expect_close:
        ld a,CLOSE
expect: push af
        this_char
        pop af
        cp (hl)
        jr nz,raise_syntax
        next_char
        ret

expect_end:
        this_char
        cp NEWLINE
        ret z
        jr raise_syntax

; BC = an expression from 0 to 65535, or 1 while checking. A = the character after it.
        org at.whole_number
whole_number:
        call number_expression
        ld bc,1
        call only_running
        call pop_whole
        this_char
        ret
