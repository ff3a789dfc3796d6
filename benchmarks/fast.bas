# Arithmetic in FAST mode, with no display.
#!autorun
10 FAST
20 LET A=SQR RND+SIN RND
30 GOTO 20
