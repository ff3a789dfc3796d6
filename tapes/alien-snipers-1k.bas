# Alien Snipers, for 1K. The idea is from Usborne's Computer Battlegames.
# A number takes six hidden bytes, so VAL "5", NOT PI (0) and SGN PI (1) save room.
#!autorun
20 PRINT "%A%L%I%E%N█%S%N%I%P%E%R%S",,"COUNT ON: FOR C + 2, PRESS E","DIFFICULTY 1-10?"
30 INPUT K$
40 LET D=CODE K$-CODE "0" AND LEN K$=SGN PI AND K$<"A"
50 IF K$="10" THEN LET D=VAL K$
60 IF D<SGN PI THEN GOTO VAL "30"
80 RAND
90 LET S=NOT PI
100 FOR G=SGN PI TO VAL "10"
110 LET N=INT (RND*D)+SGN PI
120 LET L=CODE "A"+INT (RND*(VAL "26"-N))
130 IF INKEY$<>"" THEN GOTO VAL "130"
140 PRINT AT VAL "4",NOT PI;"▚▄▄▞"
# Printing a number would take half a second.
150 PRINT "▛▟▙▜ ";CHR$ L;" + ";"1 2 3 4 5 6 7 8 9 10"(N+N-SGN PI TO N+N)
160 FOR T=SGN PI TO VAL "20+5*D"
170 LET K=CODE INKEY$
# VAL is slow, which gives a pass the time that it has in 16K.
180 IF K=VAL "0*1" THEN NEXT T
190 LET S=S+(K=L+N)
200 PRINT AT VAL "5",VAL "5";"HIT   " AND K=L+N;"MISSED" AND K<>L+N
210 FOR T=SGN PI TO VAL "25"
220 NEXT T
230 NEXT G
240 PRINT "YOU HIT ";S;"/10",,"RUN TO PLAY AGAIN"
