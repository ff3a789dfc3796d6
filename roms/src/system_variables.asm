; The system variables, under the names that the ZX81's manual gives them.
;
; RAM holds, in order: these, the program, the display file (D_FILE), the variables (VARS), the line
; being typed and temporary strings (E_LINE), the calculator stack (STKBOT to STKEND), free space, the
; machine stack, the GOSUB stack, RAMTOP.

SYS     equ $4000       ; IY

ERR_NR  equ $4000       ; the report code less one; $FF while all is well
FLAGS   equ $4001
AFTER_SPACE equ 0       ;   a keyword needs no space before it
TO_PRINTER  equ 1
NUMERIC     equ 6       ;   the value just parsed is a number, not a string
RUNNING     equ 7       ;   clear while syntax is only being checked
ERR_SP  equ $4002       ; points at the address that an error returns to
RAMTOP  equ $4004
MODE    equ $4006       ; the letter of the F or G cursor; 0 for K or L
PPC     equ $4007       ; the line being run
DIRECT      equ $FFFE   ;   a command with no line number
VERSN   equ $4009       ; SAVE starts here
E_PPC   equ $400A       ; the line with the program cursor
D_FILE  equ $400C       ; the first of nine pointers that follow memory as it moves
DF_CC   equ $400E       ; where the next character is printed
VARS    equ $4010
DEST    equ $4012       ; what an assignment changes; in a listing, the line reached
E_LINE  equ $4014
CH_ADD  equ $4016       ; the next character to interpret; in the editor, the place of a syntax error
X_PTR   equ $4018       ; the string being printed or stored; in the editor, the cursor's offset
STKBOT  equ $401A
STKEND  equ $401C
BERG    equ $401E       ; DIM's count of dimensions
MEM     equ $401F
DF_SZ   equ $4022       ; rows in the lower screen
S_TOP   equ $4023       ; the first line of the automatic listing
LAST_K  equ $4025
DEBOUNCE equ $4027
MARGIN  equ $4028       ; blank lines above and below the picture
NXTLIN  equ $4029
OLDPPC  equ $402B       ; where CONT goes
FLAGX   equ $402D       ; about the assignment under way; bit 6 is as in FLAGS
CREATES     equ 0       ;   it makes a variable
REPLACES    equ 1       ;   and then deletes the one at DEST
INPUTTING   equ 5
STRLEN  equ $402E       ; the size of what is at DEST, or the name of the variable to make
T_ADDR  equ $4030
SEED    equ $4032
FRAMES  equ $4034
COORDS  equ $4036
PR_CC   equ $4038       ; the low byte of the place in PRBUFF; bit 7 is set while that is empty
S_POSN  equ $4039       ; 33 less the print column, then 24 less the row
CDFLAG  equ $403B
KEY_READY   equ 0
SLOW_WANTED equ 6
SLOW_NOW    equ 7
PRBUFF  equ $403C
MEMBOT  equ $405D       ; 30 bytes of scratch space
PROGRAM equ $407D

; What shares MEMBOT.
KEPT    equ MEMBOT      ; the calculator's memory
TEXT    equ MEMBOT      ; a number as up to 14 characters
DIGITS  equ MEMBOT+14   ; its decimal digits
INPUT_POSN equ MEMBOT+28 ; S_POSN, while INPUT borrows the screen
