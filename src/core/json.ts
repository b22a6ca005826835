import { printParseErrorCode, visit } from 'jsonc-parser'

/** The first fault, which V8's own messages do not always place. */
function faultIn(text: string): string {
  let fault: string | undefined
  const onError = (code: number, _offset: number, _length: number, line: number, column: number) => {
    const why = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&')
    fault ??= `line ${line + 1} column ${column + 1}: ${why.toLowerCase()}`
  }
  try {
    visit(text, { onError }, { disallowComments: true })
  } catch {
    // It recurses, so brackets nested by the thousand overflow the stack.
  }
  return fault ?? 'line 1 column 1: not JSON'
}

/** The value, or `line L column C: why`, which never quotes the text. */
export function parseJson(text: string): { value: unknown; problem?: undefined } | { problem: string } {
  try {
    return { value: JSON.parse(text) }
  } catch {
    return { problem: text.trim() === '' ? 'line 1 column 1: the file is empty' : faultIn(text) }
  }
}
