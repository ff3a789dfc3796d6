# Primes. The margin shows where the time goes.
10 PRINT "2 ";
20 FOR N=3 TO 200 STEP 2
30 FOR D=3 TO SQR N STEP 2
40 IF N=D*INT (N/D) THEN GOTO 70
50 NEXT D
60 PRINT N;" ";
70 NEXT N
