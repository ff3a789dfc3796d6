# Death Valley, for 16K. The idea is from Usborne's Computer Spacegames.
#!autorun

# SCROLL is slow and would take the heading with it, so USR 16514 does the job and keeps the beat:
#   wait: ld a,(FRAMES) / cp 200 / jr nc,wait      16417 holds 199 + the frames that a step takes
#         ld a,(16417) / ld (FRAMES),a
#         ld hl,(D_FILE) / ld bc,34 / add hl,bc / ld d,h / ld e,l / dec c / add hl,bc
#         ld bc,660 / ldir                         rows 2 to 21 move up; row 21 stays as it was
#         ld c,21 / ret                            the row to print on
1 REM \{58}\{52}\{64}\{254}\{200}\{48}\{249}\{58}\{33}\{64}\{50}\{52}\{64}\{42}\{12}\{64}\{1}\{34}\{0}\{9}\{84}\{93}\{13}\{9}\{1}\{148}\{2}\{237}\{176}\{14}\{21}\{201}
10 GOTO 900

# Twenty steps. They come first because BASIC looks for a line from the top. V$ is a slice across the
# valley, printed at column L; S is the ship's address on the screen. The low byte of SEED places the rocks.
100 FOR N=1 TO 20
110 LET L=19-ABS (19-ABS (L+INT (RND*3)-1))
120 PRINT AT USR 16514,L;V$
130 IF PEEK 16434<R THEN POKE B+L+PEEK 16434*Q,180
140 LET S=S+(INKEY$="P")-(INKEY$="Q")
150 IF PEEK S THEN RETURN
160 POKE S,23
170 NEXT N
180 RETURN

# Wait for a key to go down and come up; K is its code.
200 LET K=CODE INKEY$
210 IF NOT K THEN GOTO 200
220 IF CODE INKEY$=K THEN GOTO 220
230 RETURN

# Ask the question Q$ until the answer E is a number from LO to HI. INPUT would let a stray letter
# stop the game. 118 is NEWLINE and 119 is RUBOUT.
300 LET E$=""
310 PRINT AT 21,0;Q$;B$(LEN Q$+1 TO )
320 PRINT AT 21,LEN Q$;E$;"▄ "
330 GOSUB 200
340 IF K>27 AND K<38 AND LEN E$<3 THEN LET E$=E$+CHR$ K
350 IF K=119 AND E$<>"" THEN LET E$=E$( TO LEN E$-1)
360 IF K<>118 OR E$="" THEN GOTO 320
370 LET E=VAL E$
380 PRINT AT 20,0;B$( TO 24)
390 IF E>=LO AND E<=HI THEN RETURN
400 PRINT AT 20,0;"OUT OF RANGE. TRY AGAIN."
410 GOTO 300

# BASIC looks for a variable from the oldest, so those of the steps are made first.
900 LET L=0
910 LET S=0
920 LET R=0

# The title. B$ is a blank row, and C() holds the challenges.
1000 FAST
1010 DIM B$(32)
1020 DIM C(3)
1030 DIM O$(2,3)
1040 LET O$(1)="OFF"
1050 LET O$(2)="%O%N"
1100 CLS
1110 PRINT "████████████████████████████████"
1120 PRINT "███▗▞▌▄▛▄▜▖▟▐▌██▐█▐▚▞▌█▌█▌▄▌▌███"
1130 PRINT "███▐▌▌▟▌▀▐▌█▗▖██▞▛▟▝▘▌█▌█▌▟▙▚███"
1140 PRINT "███▝▚▌▀▌█▐▌█▐▌██▙▚█▐▌▌▀▌▀▌▀█▐███"
1150 PRINT "████████████████████████████████"
1160 PRINT AT 6,0;"YOUR ENGINE IS TOO WEAK TO CLIMB"
1170 PRINT "AND THE ONLY WAY HOME IS THROUGH"
1180 PRINT "THE VALLEY. KEEP YOUR SHIP * OFF"
1190 PRINT "THE WALLS FOR 200 STEPS."
1200 PRINT AT 11,3;"%Q STEERS LEFT, %P RIGHT"
1210 PRINT AT 13,0;"▄▄▄▄▄▄▄▄▄▄ CHALLENGES ▄▄▄▄▄▄▄▄▄▄"
1220 PRINT AT 15,1;"%A THE VALLEY NARROWS";TAB 1;"%B ROCKS IN THE WAY";TAB 1;"%C THE SPEED RISES"
1230 PRINT AT 19,4;"PRESS %N%E%W%L%I%N%E TO START"
1240 PRINT AT 21,0;"    IDEA: USBORNE SPACEGAMES"
1300 PRINT AT 15,28;O$(C(1)+1);AT 16,28;O$(C(2)+1);AT 17,28;O$(C(3)+1)
1310 SLOW
1320 GOSUB 200
1330 IF K>37 AND K<41 THEN LET C(K-37)=NOT C(K-37)
1340 IF K<>118 THEN GOTO 1300
1350 RAND
1400 CLS
1405 PRINT AT 9,4;"A WIDE VALLEY IS EASIER."
1410 LET Q$="HOW WIDE (3 TO 9)? "
1420 LET LO=3
1430 LET HI=9
1440 GOSUB 300

# A straight run-up. With rocks about, the ship hangs back to see them coming.
2000 CLS
2010 LET W=E
2020 LET L=14-INT (W/2)
2030 LET V$="▒I"+"         "( TO W)+"I▒"
2040 LET D=PEEK 16396+256*PEEK 16397+1
2050 LET S=D+33*(21-8*C(2))+L+2+INT (W/2)
2060 LET B=D+33*21+2.5
2070 LET R=50*C(2)
2080 PRINT "%S%T%A%R%T█....................█%H%O%M%E█"
2090 PRINT AT 21,0;"▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒";AT 21,L;V$
2100 POKE 16417,199
2110 FOR N=1 TO 20
2120 LET J=USR 16514
2130 NEXT N
2140 POKE S,23
2150 FOR N=3 TO 0 STEP -1
2160 PRINT AT 9,L+2+INT (W/2);CHR$ (156+N AND N)
2170 FOR J=1 TO 20 AND N
2180 NEXT J
2190 NEXT N

# Ten stages. Rocks keep off the lane beside the left wall, so there is always a way through.
3000 FOR G=0 TO 9
3010 POKE 16417,199+18-INT (G*.6)*C(3)
3020 IF NOT C(1) OR W=3 OR G/2=INT (G/2) THEN GOTO 3050
3030 LET W=W-1
3040 LET V$=V$( TO W+2)+V$(W+4 TO )+"▒"
3050 LET Q=(W-1)/50
3060 GOSUB 100
3070 IF N<=20 THEN GOTO 5000
3080 PRINT AT 0,6+G*2;"██"
3090 NEXT G

4000 PRINT AT 8,4;"▛▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▜";TAB 4;"▌ YOU MADE IT THROUGH. ▐";TAB 4;"▌    WELCOME HOME.     ▐";TAB 4;"▙▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▟"
4010 GOTO 9000

5000 FOR J=1 TO 8
5010 POKE S,23
5020 POKE S,6
5030 POKE S,134
5040 POKE S,151
5050 NEXT J
5060 PRINT AT 5,4;"▛▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▜";TAB 4;"▌ CRASHED AT STEP      ▐";TAB 4;"▙▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▟";AT 6,22;G*20+N

9000 PRINT AT 0,0;"PLAY AGAIN?  %YES  %NO  %MENU      "
9010 GOSUB 200
9020 IF K=CODE "Y" THEN GOTO 1400
9030 IF K=CODE "M" THEN GOTO 1100
9040 IF K<>CODE "N" THEN GOTO 9010
9050 PRINT AT 0,0;"THANKS FOR PLAYING.";B$(20 TO )
