# The library's examples run. With no -p, cargo keeps the features of the build that it has already made.
cargo run -q --example deadline
cargo run -q --example routine

# The hi-res example's binary is what its source assembles to.
need pasmo
pasmo --bin tapes/examples/hi-res.asm "$SCRATCH/hi-res.bin"
cmp "$SCRATCH/hi-res.bin" tapes/examples/hi-res.bin

# So are those of the game that the tests of crashes use.
bricks=tests/e2e/headless/bricks/bricks
pasmo --bin $bricks.asm "$SCRATCH/bricks.bin" "$SCRATCH/bricks.sym"
cmp "$SCRATCH/bricks.bin" $bricks.bin
cmp "$SCRATCH/bricks.sym" $bricks.sym
