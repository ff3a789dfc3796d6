# A maze of two graphics, picked at random.
10 FOR N=1 TO 704
20 PRINT "▚▞"(1+INT (RND*2));
30 NEXT N
