; Finding a variable by its name. items.asm shows how each kind is stored.
;
; The name gives a key: the first byte that such a variable would have, less bit 7. Leaving that bit out of
; the search lets a FOR counter match a number, and an array of characters match a string.
;
;   A(   000      AB   001      A$   010      A   011

KEY equ %01111111

; Parses the name at CH_ADD and sets NUMERIC. Returns DE = its text, B = its length less one, and C = its
; key. If running, sets carry when there is no such variable, or else HL = the last byte of its stored name.
        org at.find_variable
find_variable:
        this_char
        call is_letter
        jp nc,raise_syntax
        push hl
        and NAME_LETTER
        ld c,a
        ld b,0
        set NUMERIC,(iy+FLAGS-SYS)
        next_char
        cp OPEN
        jr z,find_variable.search
        set HOLDS_TEXT,c        ; which is also SHORT_NAME
        cp DOLLAR
        jr z,find_variable.string
        set ONE_NUMBER,c
find_variable.more:
        call is_letter_or_digit
        jr nc,find_variable.search
        res SHORT_NAME,c
        inc b
        next_char
        jr find_variable.more
find_variable.string:
        res NUMERIC,(iy+FLAGS-SYS)
        next_char

find_variable.search:
        pop de
        or a                    ; while checking, every variable exists
        call only_running
        ld hl,(VARS)
find_variable.next:
        ld a,(hl)
        and KEY
        scf
        ret z                   ; END_OF_VARIABLES
        cp c
        jr nz,find_variable.skip
        ld a,b
        or a
        ret z                   ; a name of one letter

; A long name matches if the first difference is on its last letter, and is just the stored one's end mark.
        push hl
        push de
        push bc
find_variable.letter:
        inc hl
        call next_in_name
        xor (hl)
        jr nz,find_variable.differs
        djnz find_variable.letter
find_variable.differs:
        xor INVERSE
        dec b
        or b
        pop bc
        pop de
        jr z,find_variable.long
        pop hl
find_variable.skip:
        push de
        push bc
        call next_item
        ex de,hl
        pop bc
        pop de
        jr find_variable.next
find_variable.long:
        inc sp                  ; drops the variable's start
        inc sp
        ret

; A = the next character of the name at DE. Spaces in a name do not count.
        org at.next_in_name
next_in_name:
        inc de
        ld a,(de)
        or a
        jr z,next_in_name
        ret

        org $111C               ;; Find the variable named at CH_ADD. Carry if absent, or HL at its name's last letter. Z for a string or array
look_up_variable:
        call find_variable
        bit ONE_NUMBER,c
        ret nc
        ex de,hl                ; the name in the line
        ret
