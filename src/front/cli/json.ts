/** A result as JSON. A lifetime of rows comes in pieces, since its whole text would take more memory than the rows. */

const ROWS_IN_A_PIECE = 200

/** JSON escapes the controls below the space; a terminal also obeys some of those above it. */
export const jsonText = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)

const isLongList = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > ROWS_IN_A_PIECE

function* listPieces(rows: unknown[]): Generator<string> {
  for (let start = 0; start < rows.length; start += ROWS_IN_A_PIECE)
    yield (start === 0 ? '[' : ',') + jsonText(rows.slice(start, start + ROWS_IN_A_PIECE)).slice(1, -1)
  yield ']'
}

/** On one line: an agent pays for every space. */
export function* jsonPieces(result: object): Generator<string> {
  const fields = Object.entries(result).filter(([, value]) => value !== undefined)
  if (!fields.some(([, value]) => isLongList(value))) return yield `${jsonText(result)}\n`
  for (const [at, [key, value]] of fields.entries()) {
    yield `${at === 0 ? '{' : ','}${jsonText(key)}:`
    yield* isLongList(value) ? listPieces(value) : [jsonText(value)]
  }
  yield '}\n'
}
