# Death Valley, for 1K. The idea is from Usborne's Computer Spacegames.
# A number takes six hidden bytes, so VAL "5" and SGN PI (1) save room where speed does not matter.
#!autorun
10 PRINT "Q LEFT, P RIGHT. WIDTH 3-9?"
# The walls are at columns L and L+W, and the ship at X.
20 LET W=CODE INKEY$
30 IF W<CODE "3" OR W>CODE "9" THEN GOTO 20
35 LET W=W-VAL "27"
40 RAND
# A tall lower screen (DF_SZ) leaves seven rows to scroll, which is what 1K can hold.
50 POKE VAL "16418",VAL "17"
60 LET L=VAL "10"
70 LET X=INT VAL "L+W/2"
# L$ holds the left wall's column in each row, from the ship's down to the newest.
75 LET L$="....."
80 FOR S=VAL "-4" TO VAL "200"
# The run-up is straight. ABS turns the valley back at columns 0 and 20.
90 IF S>NOT PI THEN LET L=20-ABS (20-ABS (L+INT (RND*3)-SGN PI))
95 LET L$=L$(2 TO )+CHR$ L
100 SCROLL
105 PRINT TAB L;"I";TAB L+W;"I"
110 IF S<SGN PI THEN NEXT S
120 LET X=X+(INKEY$="P")-(INKEY$="Q")
130 PRINT AT 2,X;"*"
140 IF X>CODE L$ AND X<CODE L$+W THEN NEXT S
150 SCROLL
160 IF S>VAL "200" THEN PRINT "YOU MADE IT"
170 IF S<=VAL "200" THEN PRINT "CRASHED AT STEP ";S
180 SCROLL
190 PRINT "RUN TO PLAY AGAIN"
