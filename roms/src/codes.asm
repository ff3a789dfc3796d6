; Character codes, report codes and ports.

QUOTE           equ 11
DOLLAR          equ 13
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
DIGIT_0         equ 28
LETTER_A        equ 38
LETTER          equ LETTER_A-'A' ; LETTER+'K' is the code of K
INVERSE         equ 128

TOKEN_RND       equ 64
TOKEN_INKEY     equ 65
TOKEN_PI        equ 66
KEY_UP          equ 112         ; the first of the ten editing keys
KEY_GRAPHICS    equ 116
NEWLINE         equ 118         ; also the opcode of HALT
KEY_NOTHING     equ 120
HIDDEN_NUMBER   equ 126         ; five bytes of value follow
QUOTE_IMAGE     equ 192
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
TOKEN_NEXT      equ 243

END_OF_VARIABLES equ $80
NOT_A_LINE      equ $40         ; a first byte this high ends the program
END_OF_GOSUBS   equ $3E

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

KEYBOARD        equ $FE         ; in: keys and tape; with the NMI generator off, starts sync
NMI_ON          equ $FE
NMI_OFF         equ $FD
SYNC_OFF        equ $FF         ; any OUT ends sync; this one does nothing else
PRINTER         equ $FB
