# Chroma 81: a bar in each of the 16 colours, inside a blue border.
# Line 1 is LD BC,$7FEF / LD A,$31 / OUT (C),A / RET: colour on, one attribute for each place on the screen.
#!autorun
#!display full
1 REM \{1}\{239}\{127}\{62}\{49}\{237}\{121}\{201}
10 FAST
20 RAND USR 16514
30 LET A=PEEK 16396+256*PEEK 16397+32769
40 FOR Y=0 TO 23
50 FOR X=0 TO 31
60 POKE A+33*Y+X,(16*INT (X/2) AND Y>2)+(14 AND Y<3)
70 NEXT X
80 NEXT Y
90 SLOW
100 PRINT AT 1,11;"CHROMA 81"
