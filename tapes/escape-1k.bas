# Escape!, for 1K. The idea is from Usborne's Computer Battlegames.
# A number takes six hidden bytes, so VAL "5", NOT PI (0) and SGN PI (1) save room.
#!autorun
10 PRINT "%E%S%C%A%P%E ROBOT FREQUENCY 1-100?"
20 LET F=NOT PI
30 LET L=F
40 LET H=F
50 FOR G=SGN PI TO VAL "5"
60 INPUT X$
62 FOR S=SGN PI TO LEN X$
64 IF X$(S)<"0" OR X$(S)>"9" THEN GOTO VAL "60"
66 NEXT S
68 LET X=VAL ("0"+X$)
70 IF X<SGN PI OR X>VAL "100" THEN GOTO VAL "60"
# The time taken over the first guess picks the frequency. The first RND follows it too closely to use.
80 IF NOT F THEN RAND
90 IF NOT F THEN LET F=INT (INT RND+RND*VAL "100")+SGN PI
100 PRINT X;" ";
110 IF ABS (X-F)<VAL "5" THEN GOTO VAL "190"
# A guess is far out on side S: -1 low, 1 high. L and H count those.
120 LET S=SGN (X-F) AND ABS (X-F)>VAL "40"
130 LET L=L+(S<NOT PI)
140 LET H=H+(S>NOT PI)
150 PRINT "TOO LOW  NO EFFECTTOO HIGH "(VAL "S*9+10" TO VAL "S*9+18")
160 IF L<=SGN PI AND H<=SGN PI THEN NEXT G
170 PRINT "THE ROOF FALLS" AND L>SGN PI;"HEADACHE" AND H>SGN PI;TAB NOT PI;"IT WAS ";F
180 GOTO VAL "200"
190 PRINT "YOU ARE FREE"
200 PRINT "RUN TO PLAY AGAIN"
