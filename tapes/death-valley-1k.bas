# Death Valley, for 1K. The idea is from Usborne's Computer Spacegames.
# A number takes six hidden bytes, so VAL "5" and SGN PI (1) save room where speed does not matter.
#!autorun
10 PRINT "Q LEFT, P RIGHT. WIDTH 3-9?"
# The walls are at columns L and L+W, and the ship at X.
20 LET W=CODE INKEY$
30 IF W<CODE "3" OR W>CODE "9" THEN GOTO 20
35 LET W=W-VAL "27"
40 RAND
# A tall lower screen (DF_SZ) leaves nine rows to scroll, which is what 1K can hold.
50 POKE VAL "16418",VAL "15"
60 LET L=VAL "10"
70 LET X=INT VAL "L+W/2"
80 FOR S=SGN PI TO VAL "200"
# The first steps are straight. ABS turns the valley back at columns 0 and 20.
90 IF S>PI THEN LET L=20-ABS (20-ABS (L+INT (RND*3)-SGN PI))
100 LET X=X+(INKEY$="P")-(INKEY$="Q")
110 SCROLL
120 IF X<=L OR X>=L+W THEN GOTO VAL "180"
130 PRINT TAB L;"I";TAB X;"*";TAB L+W;"I"
140 NEXT S
150 SCROLL
160 PRINT "YOU MADE IT"
170 STOP
180 PRINT TAB X;"%*"
190 SCROLL
200 PRINT "CRASHED AT STEP ";S
