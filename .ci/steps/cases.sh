# Small inputs of kinds that are easy to get wrong.
need sox python3
"$SHARED/cases/run" "$ZX81" "$SHARED"/cases/{safety,files,listings}
