# The library's examples run. With no -p, cargo keeps the features of the build that it has already made.
cargo run -q --example deadline
cargo run -q --example routine

# The hi-res example's binary is what its source assembles to.
need pasmo
pasmo --bin tapes/examples/hi-res.asm "$SCRATCH/hi-res.bin"
cmp "$SCRATCH/hi-res.bin" tapes/examples/hi-res.bin
