// The build puts this in place of @codemirror/language and @lezer/common, which saves 12 KB. CodeMirror's commands
// ask them about the text's grammar, and here it has none: all that knowledge is in Rust. These are their answers then.

const LEAF = { childBefore: () => null, childAfter: () => null };

export const syntaxTree = (): object => ({ resolveInner: () => LEAF });
export const getIndentation = (): null => null;
export const getIndentUnit = (): number => 2;
export const indentString = (_: unknown, columns: number): string => " ".repeat(columns);

export class IndentContext {
  lineIndent(): number {
    return 0;
  }
}

// Only commands that the editor does not have use these.
export const [indentUnit, matchBrackets, NodeProp] = [undefined, undefined, undefined];
