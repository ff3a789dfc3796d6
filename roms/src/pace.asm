; How long each `pace` lasts.
;
; A type-in game has no clock but the interpreter, so each operation is padded to what it costs on Sinclair's
; ROM. tools/pace.py finds the numbers: for each row it times the BASIC on the right on both ROMs, and picks
; the count of rounds that brings ours nearest. It goes from the top, and a row's BASIC meets no pace below
; it. A bar separates lines, and the variables are those of SET_UP in that tool.
;
;                        rounds  T-states  measured with
PACE.statement       equ     1 ;    165    REM
PACE.let             equ     7 ;    606    LET A=B
PACE.if              equ     6 ;    500    IF B THEN REM
PACE.new_number      equ    18 ;   2630    LET Z=B
PACE.negate          equ     7 ;    606    LET A=-B
PACE.abs             equ     8 ;    725    LET A=ABS B
PACE.times           equ     6 ;    500    LET A=B*C | LET A=C*C | LET A=B*B
PACE.divide          equ    10 ;   1002    LET A=B/C | LET A=C/B
PACE.cancel          equ    21 ;   3455    LET A=B-B
PACE.minus_zero      equ     1 ;    165    LET A=B-0 | IF B=0 THEN REM | IF 0=0 THEN REM
PACE.truncate        equ    12 ;   1331    LET A=INT C
PACE.int_negative    equ     5 ;    407    LET A=INT N
PACE.or              equ     2 ;    206    LET A=B OR C
PACE.and             equ     6 ;    500    LET A=B AND C
PACE.not             equ     5 ;    407    LET A=NOT B
PACE.pi              equ    13 ;   1515    LET A=PI
PACE.len             equ     7 ;    606    LET A=LEN A$
PACE.push_zero       equ     9 ;    857    LET A=LEN ""
PACE.code            equ     5 ;    407    LET A=CODE A$ | LET A=CODE INKEY$
PACE.peek            equ    10 ;   1002    LET A=PEEK 16389
PACE.poke            equ     5 ;    407    POKE 16507,B
PACE.usr             equ    12 ;   1331    LET A=USR 16507
PACE.rand            equ    16 ;   2145    RAND
PACE.rnd             equ    71 ;  34430    RAND 9999 | LET A=RND+RND+RND+RND+RND+RND+RND+RND+RND+RND+RND+RND
PACE.array           equ     8 ;    725    LET A=V(2)
PACE.new_string      equ    13 ;   1515    LET Z$=B$
PACE.old_string      equ    14 ;   1712    LET B$=A$
PACE.part_string     equ    11 ;   1160    LET A$(2)=B$
PACE.chr             equ    13 ;   1515    LET A=CODE CHR$ B
PACE.compare_strings equ    10 ;   1002    IF B$<>"" THEN REM | IF INKEY$="8" THEN REM | LET A=(INKEY$="8")
PACE.equal_strings   equ     7 ;    606    IF INKEY$<>"" THEN REM | IF INKEY$="" THEN REM | IF B$="5" THEN REM
PACE.for             equ    36 ;   9335    FOR J=1 TO B
PACE.next            equ    24 ;   4397    NEXT I
PACE.at              equ     7 ;    606    PRINT AT 10,B;
PACE.tab             equ     1 ;    165    PRINT TAB B;
PACE.cls             equ     3 ;    260    CLS
PACE.scroll          equ     1 ;    165    SCROLL
PACE.open_cell       equ     4 ;    327    SCROLL | PRINT A$;
PACE.print_zero      equ    15 ;   1922    PRINT 0;
PACE.val             equ     8 ;    725    LET A=VAL "B"
PACE.digit           equ    14 ;   1712    LET A=VAL "1234"
PACE.scale           equ    49 ;  16797    LET A=VAL "1E5" | LET A=VAL "1E-9"
PACE.decimal         equ   196 ; 254055    PRINT B; | PRINT C; | PRINT 37; | PRINT 555; | PRINT 12000;
PACE.str             equ    23 ;   4070    LET A=LEN STR$ 0
PACE.sin             equ     1 ;    165    LET A=SIN C | LET A=SIN B | LET A=COS N
PACE.atn             equ    34 ;   8382    LET A=ATN .3 | LET A=ATN C | LET A=ATN 1.2
PACE.ln              equ    95 ;  60842    LET A=LN B | LET A=LN C
PACE.exp             equ    33 ;   7925    LET A=EXP B | LET A=EXP N
PACE.sqr             equ   188 ; 233915    LET A=SQR B | LET A=SQR C
PACE.power           equ   217 ; 310881    LET A=B**2 | LET A=C**3
