# The games' scripts and the tutorial's, then random keys into every game with noise in RAM.
"$ZX81" test tests docs/tutorial
"$ZX81" test --monkey 10 --noise 1 --ram 1k tapes/*-1k.p
"$ZX81" test --monkey 10 --noise 1 --seconds 120 tapes/{escape,alien-snipers,death-valley}.p

# The tutorial's other commands do what it says.
"$ZX81" run docs/tutorial/draw.bas --keys "3 NEWLINE" | grep "TOO SLOW"
"$ZX81" profile docs/tutorial/draw.bas --keys "3 NEWLINE" | grep -E "^polls: +8$"
found=$("$ZX81" test --monkey 20 docs/tutorial/draw.bas) || true
grep "expect report 6/40" <<<"$found"
