# The workflows are sound, and the archive that a release attaches holds a zx81 that runs.
conda actionlint actionlint shellcheck
actionlint .github/workflows/*
shellcheck install/pack

cd "$SCRATCH"
"$OLDPWD/install/pack" "$(dirname "$ZX81")" zx81-check
tar -xzf zx81-check.tar.gz
zx81-check/zx81 run death-valley | grep 'PRESS NEWLINE TO START'
ls zx81-check/{LICENSE-MIT,docs/install.md,install/zx81.desktop}
