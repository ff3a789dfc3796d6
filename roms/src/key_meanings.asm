; What each key gives. Words are never spelt out: the cursor's letter says what one press means.
;
;   K   a letter key gives the keyword above it       F   the function below it, for one key
;   L   the letter itself                             G   inverse letters and graphics, until turned off

; HL points into the key tables. Returns A = the code that the key gives with the present cursor.
        org at.interpret_key
interpret_key:
        push hl
        call cursor_letter
        pop hl
        cp LETTER+'G'           ; F comes before it, K and L after
        jr z,interpret_key.graphics
        ld (iy+MODE-SYS),0
        jr c,interpret_key.function
        ld b,a
        ld a,(hl)
        call is_letter
        ret nc
        bit 0,b                 ; set in the code of L, clear in that of K
        ret nz
        add a,TOKEN_NEW-LETTER_A
        ret
interpret_key.function:
        ld a,l                  ; the tables are in page 0, so L is the address
        cp shifted_keys
        jr c,interpret_key.unshifted
        sub KEY_COUNT           ; SHIFT makes no difference
        ld l,a
interpret_key.unshifted:
        ld a,(hl)
        call is_letter
        ld c,a
        ld a,KEY_NOTHING
        ret nc
        ld b,0
        ld hl,function_keys-LETTER_A
        add hl,bc
        ld a,(hl)
        ret
interpret_key.graphics:
        ld a,l
        cp shifted_keys
        jr c,interpret_key.inverse
        add a,shifted_graphics-shifted_keys
        ld l,a
        ld a,(hl)
        ret
interpret_key.inverse:
        ld a,(hl)
        cp NEWLINE
        ld a,KEY_GRAPHICS       ; NEWLINE leaves the mode
        ret z
        ld a,(hl)
        or INVERSE
        ret

; What each key gives, a half-row to a line, in the order of the matrix.
KEY_COUNT equ 39
        org $007E
        readable $007E,$00CB    ;; The key codes in the order of the matrix, from Z to B, then the shifted ones
keys:   db      63,  61,  40,  59       ;       Z X C V
        db 38,  56,  41,  43,  44       ; A S D F G
        db 54,  60,  42,  55,  57       ; Q W E R T
        db 29,  30,  31,  32,  33       ; 1 2 3 4 5
        db 28,  37,  36,  35,  34       ; 0 9 8 7 6
        db 53,  52,  46,  58,  62       ; P O I U Y
        db 118, 49,  48,  47,  45       ; NEWLINE L K J H
        db 0,   27,  50,  51,  39       ; SPACE . M N B
shifted_keys:
        db      14,  25,  15,  24       ;       : ; ? /
        db 227, 225, 228, 229, 226      ; STOP LPRINT SLOW FAST LLIST
        db 192, 217, 224, 219, 221      ; "" OR STEP <= <>
        db 117, 218, 222, 223, 114      ; EDIT AND THEN TO left
        db 119, 116, 115, 112, 113      ; RUBOUT GRAPHICS right up down
        db 11,  17,  16,  13,  220      ; " ) ( $ >=
        db 121, 20,  21,  22,  216      ; FUNCTION = + - **
        db 12,  26,  18,  19,  23       ; pound , > < *

; With SHIFT and the G cursor: the graphic printed on the key, or else the inverse of its shifted sign.
shifted_graphics:
        db      142, 153, 143, 152
        db 8,   10,  9,   138, 137
        db 129, 130, 7,   132, 6
        db 1,   2,   135, 4,   5
        db 119, 116, 133, 3,   131
        db 139, 145, 144, 141, 134
        db 116, 148, 149, 150, 136
        db 140, 154, 146, 147, 151

; With the F cursor, by letter.
        org at.function_keys
function_keys:
        db 202, 65,  193, 204, 201      ; ASN INKEY$ AT ATN TAN
        db 209, 210, 208, 196, 197      ; SGN ABS SQR CODE VAL
        db 198, 212, 66,  215, 211      ; LEN USR PI NOT PEEK
        db 194, 199, 207, 203, 64       ; TAB SIN INT ACS RND
        db 214, 120, 200, 206, 213      ; CHR$ nothing COS EXP STR$
        db 205                          ; LN
