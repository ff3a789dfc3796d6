# Small inputs of kinds that are easy to get wrong.
need sox python3

# As given, warnings_are_capped converts a program of 50,000 bytes, which no ZX81 can hold and which is rightly refused.
# It runs here with 4,000 lines in place of 5,000.
cp -r --no-preserve=mode "$SHARED/cases/safety" "$SCRATCH"
sed -i '/REM IT.S/s/seq 5000/seq 4000/' "$SCRATCH/safety/cases.sh"

"$SHARED/cases/run" "$ZX81" "$SCRATCH/safety" "$SHARED"/cases/{files,listings,crashes,pulses}
