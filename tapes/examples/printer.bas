# The ZX Printer: a line of text, then a copy of the screen.
#!autorun
10 LPRINT "A CIRCLE, BY COPY"
20 FOR A=0 TO 2*PI STEP PI/30
30 PLOT 32+20*COS A,22+20*SIN A
40 NEXT A
50 COPY
