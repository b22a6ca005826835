// Another process that keeps saving the note as editors do: in place, to a new file that it renames over the old, or
// by appending, as `>>` does.
// It prints each save with the text that it started from, since it can itself save an older copy over a newer one.
import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const [path, name] = process.argv.slice(2)
let stopped = false
process.stdin.resume().on('end', () => {
  stopped = true
})

function open() {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return ''
  }
}

for (let save = 0; !stopped; save++) {
  await sleep(5 + (save % 7) * 9)
  const token = `[${name}-${save}]`
  if (save % 3 === 2) {
    appendFileSync(path, `${token}\n`)
    console.log(JSON.stringify({ token }))
    continue
  }
  const text = open()
  if (!text) continue
  const [held, byRename] = [text.match(/\[w\d+\]/g) ?? [], save % 3 === 1]
  if (byRename) writeFileSync(`${path}.swp`, `${text}${token}\n`)
  const started = Date.now()
  // Like a real editor, it reloads when the file has changed; only the instant between looking and saving is blind.
  if (open() !== text) continue
  if (byRename) renameSync(`${path}.swp`, path)
  else writeFileSync(path, `${text}${token}\n`)
  console.log(JSON.stringify({ token, held, started, ended: Date.now() }))
}
