; Character codes, report codes and ports.
;
; The ZX81 does not use ASCII. Codes 0 to 63 have a shape in the font, and adding 128 shows them white on
; black. Only those may stand on the screen. A code with bit 6 set is a keyword, an editing key or a mark.

SPACE           equ 0
QUOTE           equ 11
DOLLAR          equ 13
QUESTION_MARK   equ 15
OPEN            equ 16          ; (
CLOSE           equ 17          ; )
GREATER_THAN    equ 18          ; the first of > < = + - * /
EQUALS          equ 20
PLUS            equ 21
MINUS           equ 22
SLASH           equ 24
SEMICOLON       equ 25
COMMA           equ 26
POINT           equ 27
DIGIT_0         equ 28          ; the letters follow the digits, so "digit" 10 is A
LETTER_A        equ 38
LETTER          equ LETTER_A-'A' ; LETTER+'K' is the code of K
SHAPE           equ %00111111   ; the bits that choose a shape
UNPRINTABLE     equ 6           ; the bit that is set if there is none
INVERSE_BIT     equ 7           ; also marks the last character of a name or keyword
INVERSE         equ 1<<INVERSE_BIT

TOKEN_RND       equ 64
TOKEN_INKEY     equ 65
TOKEN_PI        equ 66
KEY_UP          equ 112         ; the first of the editing keys
EDITING_KEYS    equ 10
KEY_GRAPHICS    equ 116
NEWLINE         equ 118         ; also the opcode of HALT
KEY_NOTHING     equ 120
HIDDEN_NUMBER   equ 126         ; five bytes of value follow
QUOTE_IMAGE     equ 192         ; a quote inside a string; the first of the keywords
TOKEN_AT        equ 193
TOKEN_TAB       equ 194
TOKEN_CODE      equ 196         ; the first function
TOKEN_POWER     equ 216         ; the first of ** OR AND <= >= <>
TOKEN_OR        equ 217
TOKEN_THEN      equ 222
TOKEN_TO        equ 223
TOKEN_STEP      equ 224
TOKEN_LPRINT    equ 225         ; the first statement
TOKEN_STOP      equ 227
TOKEN_NEW       equ 230         ; the keyword on key A; the rest follow in the alphabet's order
TOKEN_NEXT      equ 243

; Reports. A program ends by showing one, with its line: 2/40 is "no such variable, in line 40".
NO_FOR          equ 1
NO_VARIABLE     equ 2
BAD_SUBSCRIPT   equ 3
NO_MEMORY       equ 4
SCREEN_FULL     equ 5
OVERFLOW        equ 6
NO_GOSUB        equ 7
DIRECT_INPUT    equ 8
STOPPED         equ 9
BAD_ARGUMENT    equ $A
OUT_OF_RANGE    equ $B
BAD_SYNTAX      equ $C
BREAK           equ $D
NO_NAME         equ $F

; Ports. The ULA looks only at address bits 0 and 1, and never at the byte written.
KEYBOARD        equ $FE         ; in: keys and tape; with the NMI generator off, starts sync
NMI_ON          equ $FE         ; out: an NMI for every TV line
NMI_OFF         equ $FD
SYNC_OFF        equ $FF         ; any OUT ends sync; this one does nothing else
PRINTER         equ $FB

; Sizes.
ROWS            equ 24
COLUMNS         equ 32
LOWER_ROWS      equ 2           ; kept at the foot of the screen for typing and reports
VALUE           equ 5           ; the bytes of a number
ROM_END         equ $2000
