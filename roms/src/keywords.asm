; The spelling of each keyword. A program holds a keyword as one code, its token.

; Carry is set if it takes a space before it. Keeps DE and HL.
        org $0975               ;; BC = the text of keyword A
find_keyword:
        push hl
        ld hl,keywords
        ld c,a
        sub QUOTE_IMAGE
        jr nc,find_keyword.count
        ld a,c                  ; 64 to 66 count on from the 64 others just as they stand
        cp TOKEN_PI+1
        jr nc,find_keyword.found ; an unused code
find_keyword.count:
        inc a
        ld b,a
find_keyword.skip:
        bit INVERSE_BIT,(hl)
        inc hl
        jr z,find_keyword.skip
        djnz find_keyword.skip
find_keyword.found:
        ld a,TOKEN_OR-1
        cp c
        ld b,h
        ld c,l
        pop hl
        ret nc                  ; functions take none
        ld a,(bc)
        add a,-LETTER_A         ; nor do <= >= <>
        ret

; What unused codes show, then codes 192 to 255, then 64 to 66.
        org $0111
        readable $0111,$01FB    ;; The keywords, each with its last character inverted
keywords:
        db QUESTION_MARK+INVERSE       ; ?
        db 11,11+INVERSE               ; ""
        db 38,57+INVERSE               ; AT
        db 57,38,39+INVERSE            ; TAB
        db QUESTION_MARK+INVERSE       ; ?
        db 40,52,41,42+INVERSE         ; CODE
        db 59,38,49+INVERSE            ; VAL
        db 49,42,51+INVERSE            ; LEN
        db 56,46,51+INVERSE            ; SIN
        db 40,52,56+INVERSE            ; COS
        db 57,38,51+INVERSE            ; TAN
        db 38,56,51+INVERSE            ; ASN
        db 38,40,56+INVERSE            ; ACS
        db 38,57,51+INVERSE            ; ATN
        db 49,51+INVERSE               ; LN
        db 42,61,53+INVERSE            ; EXP
        db 46,51,57+INVERSE            ; INT
        db 56,54,55+INVERSE            ; SQR
        db 56,44,51+INVERSE            ; SGN
        db 38,39,56+INVERSE            ; ABS
        db 53,42,42,48+INVERSE         ; PEEK
        db 58,56,55+INVERSE            ; USR
        db 56,57,55,13+INVERSE         ; STR$
        db 40,45,55,13+INVERSE         ; CHR$
        db 51,52,57+INVERSE            ; NOT
        db 23,23+INVERSE               ; **
        db 52,55+INVERSE               ; OR
        db 38,51,41+INVERSE            ; AND
        db 19,20+INVERSE               ; <=
        db 18,20+INVERSE               ; >=
        db 19,18+INVERSE               ; <>
        db 57,45,42,51+INVERSE         ; THEN
        db 57,52+INVERSE               ; TO
        db 56,57,42,53+INVERSE         ; STEP
        db 49,53,55,46,51,57+INVERSE   ; LPRINT
        db 49,49,46,56,57+INVERSE      ; LLIST
        db 56,57,52,53+INVERSE         ; STOP
        db 56,49,52,60+INVERSE         ; SLOW
        db 43,38,56,57+INVERSE         ; FAST
        db 51,42,60+INVERSE            ; NEW
        db 56,40,55,52,49,49+INVERSE   ; SCROLL
        db 40,52,51,57+INVERSE         ; CONT
        db 41,46,50+INVERSE            ; DIM
        db 55,42,50+INVERSE            ; REM
        db 43,52,55+INVERSE            ; FOR
        db 44,52,57,52+INVERSE         ; GOTO
        db 44,52,56,58,39+INVERSE      ; GOSUB
        db 46,51,53,58,57+INVERSE      ; INPUT
        db 49,52,38,41+INVERSE         ; LOAD
        db 49,46,56,57+INVERSE         ; LIST
        db 49,42,57+INVERSE            ; LET
        db 53,38,58,56,42+INVERSE      ; PAUSE
        db 51,42,61,57+INVERSE         ; NEXT
        db 53,52,48,42+INVERSE         ; POKE
        db 53,55,46,51,57+INVERSE      ; PRINT
        db 53,49,52,57+INVERSE         ; PLOT
        db 55,58,51+INVERSE            ; RUN
        db 56,38,59,42+INVERSE         ; SAVE
        db 55,38,51,41+INVERSE         ; RAND
        db 46,43+INVERSE               ; IF
        db 40,49,56+INVERSE            ; CLS
        db 58,51,53,49,52,57+INVERSE   ; UNPLOT
        db 40,49,42,38,55+INVERSE      ; CLEAR
        db 55,42,57,58,55,51+INVERSE   ; RETURN
        db 40,52,53,62+INVERSE         ; COPY
        db 55,51,41+INVERSE            ; RND
        db 46,51,48,42,62,13+INVERSE   ; INKEY$
        db 53,46+INVERSE               ; PI
