// Becomes dist/index.js: takes the library out of the command's bundle.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { runInThisContext } from 'node:vm'

const filename = fileURLToPath(new URL('all.cjs', import.meta.url))
let library
runInThisContext(readFileSync(filename, 'latin1'), { filename })(createRequire(filename), filename, (given) => {
  library = given
})

export const { openJournal, EtraceError } = library
