# Both servers in Helix, set up as the manual says and worked through a terminal.
need tmux
conda helix helix
export PATH="$(dirname "$ZX81"):$PATH" XDG_CONFIG_HOME="$SCRATCH" XDG_CACHE_HOME="$SCRATCH"
mkdir "$SCRATCH/helix"
sed -n '/^```toml/,/^```$/{/^```/d;p}' docs/editors.md >"$SCRATCH/helix/languages.toml"
sed 's/LET S/S/' docs/tutorial/squares.bas >"$SCRATCH/squares.bas"
cd "$SCRATCH"

terminal() { tmux -S "$SCRATCH/tmux" -f /dev/null "$@"; }
terminal new-session -d -x 120 -y 40 hx squares.bas
trap 'terminal kill-server' EXIT

# after KEY... -- PATTERN: presses the keys, and waits for the screen to show the pattern.
after() {
    terminal send-keys "${@:1:$#-2}"
    for _ in $(seq 300); do
        terminal capture-pane -p >screen
        grep -qE -- "${*: -1}" screen && return
        sleep 0.2
    done
    cat screen
    echo "Helix never showed ${*: -1}" >&2
    return 1
}

after -- '● +4 '
after ']d' -- 'expected LET before the variable'
after Space a -- 'Insert LET'
after Enter -- '40 LET S\(I\)'
after :write Enter -- 'written'
after 3gg gl gd -- ' 8:[0-9]+ *$'

after 10gg Space G b -- '[●◯] +10 '
# The debugger's menu stays until Escape, which would be read as Alt if a key came straight after it.
terminal send-keys Escape
for _ in $(seq 300); do
    terminal capture-pane -p | grep 'Toggle breakpoint' >/dev/null || break
    sleep 0.2
done
after ':debug-start program squares.bas' Enter -- 'stopped because of breakpoint'
# Helix picks no thread at the first stop.
after Space G s t -- '▶ +10 '
after n -- '▶ +11 '
after v -- 'I = 1'
