# The extension is type-checked and packed, and Microsoft's test client works the debugger.
command -v npm >/dev/null || conda node nodejs=22
install/vscode/pack
cd install/vscode
python3 -m zipfile --list zx81.vsix | grep -q extension/dist/extension.js
PATH="$(dirname "$ZX81"):$PATH" npm test --silent
