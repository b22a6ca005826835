/** Prints how the phrases do on each labelled file: `node test/care/measure.ts`. */
import { readFileSync } from 'node:fs'
import { speaksOfHarm } from '../../src/features/care/phrases.ts'

export const labelled = (name) =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => /^[+-] /.test(line))
    .map((line) => ({ text: line.slice(2), speaks: line.startsWith('+'), found: speaksOfHarm(line.slice(2)) }))

if (process.argv[1] === import.meta.filename)
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : ['lines.txt', 'unseen.txt']) {
    const lines = labelled(name)
    const share = (speaks) => {
      const own = lines.filter((line) => line.speaks === speaks)
      return `${own.filter(({ found }) => found).length} of ${own.length}`
    }
    console.log(`${name}: found ${share(true)}, false alarms ${share(false)}`)
    for (const { text, speaks, found } of lines) if (speaks !== found) console.log(`  ${speaks ? '+' : '-'} ${text}`)
  }
