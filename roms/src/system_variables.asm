; The system variables, under the names that the ZX81's manual gives them. Below each are its bits or values.
;
; RAM is a row of areas with no gaps between them. When one grows, all those above it move up:
;
;   SYS  PROGRAM  D_FILE   VARS        E_LINE               STKBOT      STKEND  SP       ERR_SP  RAMTOP
;   these | lines | screen | variables | edit line, strings | calculator | free | machine | GOSUB |
;                                        (the workspace)      stack               stack     stack

SYS     equ $4000       ; IY

ERR_NR  equ $4000       ; the report code less one
ALL_WELL    equ $FF
NO_ERROR    equ 7       ;   a bit that only ALL_WELL has
FLAGS   equ $4001
AFTER_SPACE equ 0       ;   a keyword needs no space before it
TO_PRINTER  equ 1
NUMERIC     equ 6       ;   the value just parsed is a number, not a string
RUNNING     equ 7       ;   clear while syntax is only being checked
ERR_SP  equ $4002       ; points at the address that an error returns to
RAMTOP  equ $4004       ; the first byte that BASIC may not use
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
STKEND  equ $401C       ; the last of the nine
BREG    equ $401E       ; the calculator's counter; the manual spells it BERG
MEM     equ $401F       ; points at the calculator's memories
DF_SZ   equ $4022       ; rows in the lower screen
S_TOP   equ $4023       ; the first line of the automatic listing
LAST_K  equ $4025       ; the keys down in the last frame, as from scan_keyboard
DEBOUNCE equ $4027      ; loses a bit in each frame with no key down; a key counts once it is 0
MARGIN  equ $4028       ; blank lines above and below the picture
MARGIN_50HZ equ 55
MARGIN_60HZ equ 31
NXTLIN  equ $4029       ; the address of the line to run next
OLDPPC  equ $402B       ; where CONT goes
FLAGX   equ $402D       ; about the assignment under way; NUMERIC is as in FLAGS
CREATES     equ 0       ;   it makes a variable
REPLACES    equ 1       ;   and then deletes the one at DEST
INPUTTING   equ 5       ;   its value is being typed
STRLEN  equ $402E       ; the size of what is at DEST, or the name of the variable to make
T_ADDR  equ $4030       ; S_POSN, while INPUT borrows the screen; see also `usr` and plot.asm
SEED    equ $4032       ; for RND
FRAMES  equ $4034       ; counts down once a frame; bit 15 is clear only during PAUSE
COORDS  equ $4036       ; the last point plotted
PR_CC   equ $4038       ; the low byte of the place in PRBUFF
BUFFER_EMPTY equ 7
S_POSN  equ $4039       ; 33 less the print column, then 24 less the row
ROW_START   equ COLUMNS+1
CDFLAG  equ $403B
KEY_READY   equ 0       ;   LAST_K holds a fresh key
SLOW_WANTED equ 6
SLOW_NOW    equ 7
PRBUFF  equ $403C       ; a row for the printer, and a NEWLINE
MEMBOT  equ $405D       ; the usual place of the calculator's six memories
PROGRAM equ $407D

; Printing a number borrows the first five memories.
TEXT    equ MEMBOT      ; up to 14 characters
DIGITS  equ MEMBOT+14   ; 11 decimal digits
