; Lines and variables, and how to step through them. There is no index: every search starts at the first.
;
; The top three bits of an item's first byte give its kind. In a variable, the other five are the first
; letter of its name.
;
;   00x  line              number (high byte first), length, text, NEWLINE
;   010  string            length, text
;   011  number            value
;   100  number array      length, count of dimensions, each dimension, values
;   101  long-named number the rest of the name with its last character inverted, value
;   110  character array   as a number array, with characters
;   111  FOR counter       value, limit, step, the line to loop to
;
; A length is a word, and counts the bytes after itself.

KIND        equ %11100000
NAME_LETTER equ %00011111
STRING_KIND equ %01000000
ONE_NUMBER  equ 5               ; the bits of the kind: this is clear in all that have a length
SHORT_NAME  equ 6               ; with ONE_NUMBER
HOLDS_TEXT  equ 6               ; without it
IS_COUNTER  equ 7               ; with ONE_NUMBER and SHORT_NAME
IS_ARRAY    equ 7               ; without ONE_NUMBER

LINE_HEADER  equ 4
COUNTER_SIZE equ 1+3*VALUE+2
NOT_A_LINE   equ $40            ; a first byte this high ends the program, as the display file's NEWLINE does
END_OF_VARIABLES equ $80

        org $09D8               ;; HL = the first line numbered HL or more, with Z if it is exactly that. DE = the line before
find_line:
        ld b,h
        ld c,l
find_line.bc:                   ; keeps BC
        ld hl,PROGRAM
        ld d,h
        ld e,l
find_line.next:
        ld a,(hl)
        cp b
        jr nz,find_line.compared
        inc hl
        ld a,(hl)
        dec hl
        cp c
find_line.compared:
        ret nc
        push bc
        call next_item
        pop bc
        ex de,hl
        jr find_line.next

; Keeps HL.
        org $09F2               ;; DE = the line or variable after the one at HL, and BC = the size of that
next_item:
        push hl
        ld a,(hl)
        ld bc,COUNTER_SIZE
        cp KIND
        jr nc,next_item.add
        cp NOT_A_LINE
        jr c,next_item.line
        bit ONE_NUMBER,a
        jr z,next_item.sized
        ld c,1+VALUE
        rla                     ; of the two kinds left, only the long name has bit 7
        jr nc,next_item.add
next_item.name:
        inc hl
        bit INVERSE_BIT,(hl)
        jr z,next_item.name
        jr next_item.add
next_item.line:
        inc hl
next_item.sized:
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
next_item.add:
        add hl,bc
        pop de

; BC = HL - DE, and the two change places.
span:   or a
        sbc hl,de
        ld b,h
        ld c,l
        add hl,de
        ex de,hl
        ret

; DE = the number of the line at HL. No carry if the program ends there. Keeps BC and HL.
        org at.line_number_at
line_number_at:
        ld d,(hl)
        inc hl
        ld e,(hl)
        dec hl
        ld a,d
        cp NOT_A_LINE
        ret

; As find_line, but HL = the last line if there is none so high.
        org at.find_line_or_last
find_line_or_last:
        call find_line
        ld a,(hl)
        cp NOT_A_LINE
        ret c
        ex de,hl
        ret
