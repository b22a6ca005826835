/** A result as indented JSON. A lifetime of rows comes in pieces, since its whole text would take more memory than the rows. */

const ROWS_IN_A_PIECE = 200

/** JSON escapes the controls below the space; a terminal also obeys some of those above it. */
const jsonText = (value: object) =>
  JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)

const isLongList = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > ROWS_IN_A_PIECE

/** `  "key": value`, indented as in the whole. */
const fieldText = (key: string, value: unknown) => jsonText({ [key]: value }).slice('{\n'.length, -'\n}'.length)

function* listPieces(key: string, rows: unknown[]): Generator<string> {
  for (let start = 0; start < rows.length; start += ROWS_IN_A_PIECE) {
    const open = fieldText(key, rows.slice(start, start + ROWS_IN_A_PIECE)).slice(0, -'\n  ]'.length)
    yield start === 0 ? open : `,${open.slice(open.indexOf('\n'))}`
  }
  yield '\n  ]'
}

export function* jsonPieces(result: object): Generator<string> {
  const fields = Object.entries(result).filter(([, value]) => value !== undefined)
  if (!fields.some(([, value]) => isLongList(value))) return yield `${jsonText(result)}\n`
  for (const [at, [key, value]] of fields.entries()) {
    yield at === 0 ? '{\n' : ',\n'
    yield* isLongList(value) ? listPieces(key, value) : [fieldText(key, value)]
  }
  yield '\n}\n'
}
