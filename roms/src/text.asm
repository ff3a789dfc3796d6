; Printing strings, with their keywords spelt out.

        org $0B6B               ;; Print the BC characters at DE
print_string:
        ld a,b
        or c
        ret z
        ld a,(de)
        inc de
        dec bc
        ld (X_PTR),de           ; the string moves up if the display file grows, and X_PTR with it
        bit UNPRINTABLE,a
        jr nz,print_string.keyword
        emit
print_string.next:
        ld de,(X_PTR)
        jr print_string
print_string.keyword:
        cp QUOTE_IMAGE          ; lists as two quotes, but prints as one
        jr nz,print_string.spell
        ld a,QUOTE
print_string.spell:
        call print_code
        jr print_string.next

        org $094B               ;; Print the keyword whose code is A. Keeps HL
        jp print_code

; Prints the character or keyword in A. Keeps BC and HL.
        org at.print_code
print_code:
        bit UNPRINTABLE,a
        jp z,print_char
        push bc
        ld d,a
        call find_keyword
        jr nc,print_code.letter
        xor a                   ; SPACE
        bit AFTER_SPACE,(iy+FLAGS-SYS)
        call z,print_char
print_code.letter:
        ld a,(bc)
        and SHAPE
        emit
        ld e,a
        ld a,(bc)
        inc bc
        rla                     ; the last is inverted
        jr nc,print_code.letter
        pop bc

; A space follows a word, but not a sign, nor RND, INKEY$ or PI. D = the token, E = its last character.
        bit 7,d                 ; clear for those three
        ret z
        ld a,e
        cp DOLLAR
        jr z,print_code.space
        cp LETTER_A
        ret c
print_code.space:
        xor a
        emit
        set AFTER_SPACE,(iy+FLAGS-SYS)
        ret
