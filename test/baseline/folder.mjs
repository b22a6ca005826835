// A journal folder as plain files. Checkers read it with this, and not with the code that they judge.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { jsonLines, layout } from './layout.mjs'

const MARKER = /^<!-- trace:(\S+) -->\r?\n/m

/** The blocks of a note as [key, text]. */
export function blocksOf(note) {
  const [preamble, ...parts] = note.split(MARKER)
  return [['preamble', preamble], ...parts.flatMap((key, at) => (at % 2 === 0 ? [[key, parts[at + 1]]] : []))]
}

export function openFolder(root) {
  const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : '')
  const records = (log) => jsonLines(join(root, `data/${log}.jsonl`))
  const current = (log, day) => {
    const all = records(log).filter(({ date }) => date === day)
    return all.filter(({ id }) => !all.some(({ supersedes }) => supersedes === id))
  }
  const note = (day) => read(`journal/${day}.md`)
  const { answer } = layout(dirname(root))
  return {
    /** What the agent told the person, which lies beside the journal. */
    answer: () => (existsSync(answer) ? readFileSync(answer, 'utf8').trim() : ''),
    writeAnswer: (text) => writeFileSync(answer, text),
    read,
    records,
    note,
    /** Every file but etrace's working ones and git's. */
    paths: () =>
      readdirSync(root, { recursive: true })
        .filter((path) => !/^\.(etrace|git)\//.test(path) && statSync(join(root, path)).isFile())
        .sort(),
    block: (day, name) => new Map(blocksOf(note(day))).get(`ai:${name}`)?.replace(/^#.*/, '').trim() ?? '',
    readings: (day) => current('pad', day).flatMap(({ point }) => point ?? []),
    xp: (day) => current('xp', day).at(-1),
    rules: () => JSON.parse(read('data/rules.json')).rules.filter(({ status }) => status === 'active'),
    outreach: (day) => records('notifications').filter(({ date }) => date === day),
    /** As an editor would. */
    editNote: (day, change) => writeFileSync(join(root, `journal/${day}.md`), change(note(day))),
  }
}
