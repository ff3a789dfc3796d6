# True hi-res: a frame and a damped wave, on 256 by 192 pixels. The display driver is hi-res.asm.
#!autorun
#!binary 1 hi-res.bin
10 RAND USR 16514
20 LET B=24576
30 FOR X=0 TO 31
40 POKE B+X,255
50 POKE B+191*32+X,255
60 NEXT X
70 FOR Y=1 TO 190
80 POKE B+32*Y,128
90 POKE B+32*Y+31,1
100 NEXT Y
110 FOR X=1 TO 254
120 LET C=INT (X/8)
130 LET A=B+C+32*INT (96.5-(256-X)/3*SIN (X/9))
140 POKE A,PEEK A+CODE "\{128}\{64}\{32}\{16}\{8}\{4}\{2}\{1}"(X-8*C+1)
150 NEXT X
160 GOTO 160
