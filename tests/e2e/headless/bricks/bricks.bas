#!binary 1 bricks.bin
10 RAND USR 16514
