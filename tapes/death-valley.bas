# Death Valley, for 16K. The idea is from Usborne's Computer Spacegames.
#!autorun

# The picture is kept in A$, the first variable, as 23 rows of 32, so that CONT cannot wipe it. USR 16514
# keeps the beat, scrolls it and shows it; USR 16546 only shows it. Both return 0 unless there was a BREAK.
#   wait: ld a,(FRAMES) / sub 200 / cp 19 / jr c,wait     16417 holds 199 + the frames that a step takes
#         ld a,(16417) / ld (FRAMES),a
#         ld hl,(VARS) / ld bc,6+32 / add hl,bc / ld d,h / ld e,l / ld c,32 / add hl,bc
#         ld bc,21*32 / ldir                              rows 2 to 22 move up; row 22 stays as it was
#   show: ld hl,(VARS) / ld bc,6 / add hl,bc / ld de,(D_FILE) / ld a,22
#   row:  inc de / ld c,32 / ldir / dec a / jr nz,row
#         ld a,(OLDPPC) / ld c,a / ret
1 REM \{58}\{52}\{64}\{214}\{200}\{254}\{19}\{56}\{247}\{58}\{33}\{64}\{50}\{52}\{64}\{42}\{16}\{64}\{1}\{38}\{0}\{9}\{84}\{93}\{14}\{32}\{9}\{1}\{160}\{2}\{237}\{176}\{42}\{16}\{64}\{1}\{6}\{0}\{9}\{237}\{91}\{12}\{64}\{62}\{22}\{19}\{14}\{32}\{237}\{176}\{61}\{32}\{248}\{58}\{43}\{64}\{79}\{201}
10 GOTO 900

# Twenty steps. They come first because BASIC looks for a line from the top. V$ is a slice across the
# valley, put at column L; S is where in A$ the ship goes next. The low byte of SEED places the rocks.
100 FOR N=1 TO 20
110 LET L=19-ABS (19-ABS (L+INT (RND*3)-1))
120 LET A$(L+705 TO L+717)=V$
130 IF PEEK 16434<R THEN POKE B+L+PEEK 16434*Q,180
140 LET S=S+(INKEY$="P")-(INKEY$="Q")
150 IF PEEK S THEN RETURN
160 POKE S,23
165 IF USR 16514 THEN GOSUB 600
170 NEXT N
180 RETURN

# Wait for a key to go down and come up; K is its code, or 0 if the screen had to be drawn again.
200 LET K=CODE INKEY$
210 IF NOT K+PEEK 16427 THEN GOTO 200
215 IF PEEK 16427 THEN GOTO 500
220 IF CODE INKEY$=K THEN GOTO 220
230 RETURN

# Ask the question Q$ until the answer E is a number from LO to HI. INPUT would let a stray letter
# stop the game. 118 is NEWLINE and 119 is RUBOUT.
300 LET E$=""
310 PRINT AT 21,0;Q$;B$(LEN Q$+1 TO )
320 PRINT AT 21,LEN Q$;E$;"▄ "
330 GOSUB 200
335 IF NOT K THEN GOTO 310
340 IF K>27 AND K<38 AND LEN E$<3 THEN LET E$=E$+CHR$ K
350 IF K=119 AND E$<>"" THEN LET E$=E$( TO LEN E$-1)
360 IF K<>118 OR E$="" THEN GOTO 320
370 LET E=VAL E$
380 PRINT AT 20,0;B$( TO 24)
390 IF E>=LO AND E<=HI THEN RETURN
400 PRINT AT 20,0;"OUT OF RANGE. TRY AGAIN."
410 GOTO 300

# CONT clears the screen, so draw it again with the routine at line VIEW, and let CONT's NEWLINE come up.
# 16427 is the low byte of OLDPPC, where BREAK leaves a line number.
500 POKE 16427,0
510 GOSUB VIEW
520 IF INKEY$<>"" THEN GOTO 520
530 LET K=0
540 RETURN

# Count down, at the start and after CONT.
600 POKE 16427,0
610 FOR J=3 TO 1 STEP -1
620 LET K=USR 16546
630 PRINT AT 9,16;CHR$ (156+J)
640 FOR K=1 TO 10
650 NEXT K
660 NEXT J
670 RETURN

# BASIC looks for a variable from the oldest, so those of the steps are made first.
900 DIM A$(736)
905 LET L=0
910 LET S=0
920 LET R=0
930 DIM V$(13)
940 FOR N=0 TO 0

# The title. B$ is a blank row, and C() holds the challenges.
1000 FAST
1010 DIM B$(32)
1020 DIM C(3)
1030 DIM O$(2,3)
1040 LET O$(1)="OFF"
1050 LET O$(2)="%O%N"
1070 POKE 16427,0
1080 LET BEST=0
1082 LET BW=0
1090 LET VIEW=1100
1092 GOSUB VIEW
1094 GOTO 1300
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
1250 RETURN
1300 PRINT AT 15,28;O$(C(1)+1);AT 16,28;O$(C(2)+1);AT 17,28;O$(C(3)+1)
1310 SLOW
1320 GOSUB 200
1330 IF K>37 AND K<41 THEN LET C(K-37)=NOT C(K-37)
1340 IF K<>118 THEN GOTO 1300
1350 RAND
1400 LET VIEW=1500
1405 GOSUB VIEW
1410 LET Q$="HOW WIDE (3 TO 9)? "
1420 LET LO=3
1430 LET HI=9
1440 GOSUB 300
1450 GOTO 2000
1500 CLS
1510 PRINT AT 9,4;"A WIDE VALLEY IS EASIER."
1520 IF BEST THEN PRINT AT 12,3;"BEST: ";BEST;" STEPS AT WIDTH ";BW
1530 RETURN

# A straight run-up, tripled until it fills the picture. The ship flies eight rows above the newest.
2000 FAST
2010 LET W=E
2020 LET L=14-INT (W/2)
2030 LET V$="▒I"+"         "( TO W)+"I▒▒▒▒▒▒▒"
2040 LET D=PEEK 16400+256*PEEK 16401+6
2050 LET S=D+32*13+16
2060 LET B=D+32*22+2.5
2070 LET R=50*C(2)
2080 LET R$="▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
2090 LET R$(L+1 TO L+13)=V$
2100 FOR J=1 TO 3
2110 LET R$=R$+R$+R$
2120 NEXT J
2130 LET A$="%S%T%A%R%T█....................█%H%O%M%E█"+R$
2140 POKE S,23
2150 LET S=S+32
2160 SLOW
2170 GOSUB 600

# Ten stages. Rocks keep off the lane beside the left wall, so there is always a way through.
3000 FOR G=0 TO 9
3010 POKE 16417,199+18-INT (G*.6)*C(3)
3020 IF NOT C(1) OR W=3 OR G/2=INT (G/2) THEN GOTO 3050
3030 LET W=W-1
3040 LET V$=V$( TO W+2)+V$(W+4 TO )+"▒"
3050 LET Q=(W-1)/50
3060 GOSUB 100
3070 IF N<=20 THEN GOTO 5000
3080 LET A$(7+G*2 TO 8+G*2)="██"
3090 NEXT G

# The best flight has the most steps, and then the narrowest start. Y steps were flown safely.
4000 LET Y=200
4010 GOTO 8000

5000 LET Y=G*20+N-1
5002 POKE S,151
5004 LET K=USR 16514
5006 LET S=PEEK 16396+256*PEEK 16397+1+33*13+S-D-32*14
5008 FOR J=1 TO 8
5010 POKE S,23
5020 POKE S,6
5030 POKE S,134
5040 POKE S,151
5050 NEXT J
8000 IF Y>BEST OR Y=BEST AND E<BW THEN LET BW=E
8010 IF Y>BEST THEN LET BEST=Y
8020 LET VIEW=8100
8030 GOSUB VIEW
8040 GOTO 9000
8100 LET K=USR 16546
8110 IF Y=200 THEN PRINT AT 4,4;"▛▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▜";TAB 4;"▌ YOU MADE IT THROUGH. ▐";TAB 4;"▌    WELCOME HOME.     ▐";TAB 4;"▙▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▟"
8120 IF Y<200 THEN PRINT AT 5,4;"▛▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▜";TAB 4;"▌ CRASHED AT STEP      ▐";TAB 4;"▙▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▟";AT 6,22;Y+1
8130 PRINT AT 9,2;" BEST: ";BEST;" STEPS AT WIDTH ";BW;" "
8140 RETURN

9000 PRINT AT 0,0;"PLAY AGAIN?  %YES  %NO  %MENU      "
9010 GOSUB 200
9020 IF K=CODE "Y" THEN GOTO 1400
9030 IF K=CODE "M" THEN GOTO 1090
9040 IF K<>CODE "N" THEN GOTO 9000
9050 PRINT AT 0,0;"THANKS FOR PLAYING.";B$(20 TO )
